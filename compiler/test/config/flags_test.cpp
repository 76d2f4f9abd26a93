#include "config/flags.hpp"

#include <gmock/gmock.h>

#include "test/temporary_folder.hpp"

namespace sunda::config {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Command taken(const std::string& line, const std::filesystem::path& folder = "/build") {
  Command words;
  for (const CompilerFlag& flag : meaningfulFlags(splitFlags(line), folder)) words = words + flag.words;
  return words;
}

TEST(Flags, TakesWhatChangesALayoutOrAMeaning) {
  const std::string line =
      "-DNDEBUG -U_GNU_SOURCE -fshort-enums -fshort-wchar -fpack-struct=2 -funsigned-char -fno-char8_t -mavx2 "
      "-march=haswell -mlong-double-64 -mms-bitfields -fwrapv -fno-strict-aliasing -fopenmp -stdlib=libc++";
  EXPECT_EQ(taken(line), splitFlags(line));
}

TEST(Flags, LeavesWhatIsOnlyAboutTheOtherBuild) {
  EXPECT_THAT(taken("-O3 -g -Wall -Werror -fPIE -flto=auto -fno-exceptions -fno-rtti -fvisibility=hidden -ffast-math "
                    "-fcoroutines -fconcepts -fno-fat-lto-objects -fipa-pta --param max-unroll-times=4 -std=gnu11 "
                    "-MD -MT a.o -MF a.d -o a.o -c a.cpp -Xclang -include-pch -Xclang a.pch"),
              IsEmpty());
}

TEST(Flags, FindsPathsFromTheFolderOfTheCommand) {
  const test::TemporaryFolder folder;
  const std::string forced = folder.write("config.h", "");
  const std::string path = folder.path();
  EXPECT_THAT(taken("-I a -iquote b -idirafter /c -include config.h -Wp,-DX,-imacros,searched.h", path),
              ElementsAre("-I" + path + "/a", "-iquote" + path + "/b", "-idirafter/c", "-Xclang", "-include", "-Xclang",
                          forced, "-DX", "-Xclang", "-imacros", "-Xclang", "searched.h"));
}

TEST(Flags, RaisesAnOldStandardOnlyAsFarAsItMust) {
  const auto standard = [](const std::string& flag) { return meaningfulFlags({flag}, "/").front().value; };
  EXPECT_EQ(standard("-std=c++98"), "c++17");
  EXPECT_EQ(standard("-std=gnu++14"), "gnu++17");
  EXPECT_EQ(standard("--std=c++2b"), "c++2b");
}

TEST(Flags, KeepsTheOrderOfALink) {
  EXPECT_THAT(linkFlags(splitFlags("-O2 -flto -shared -Wl,-soname,x.so -Wl,--dependency-file=x.d -o x.so -L lib "
                                   "-Wl,--whole-archive a.a -Wl,--no-whole-archive -l z -fno-gnu-unique "
                                   "-Wl,-z,defs,--no-warn-rwx-segments,-Map,x.map,-rpath,/opt"),
                        "/build"),
              ElementsAre("-L/build/lib", "-Xlinker", "--whole-archive", "/build/a.a", "-Xlinker", "--no-whole-archive",
                          "-lz", "-Xlinker", "-rpath", "-Xlinker", "/opt"));
}

}  // namespace
}  // namespace sunda::config
