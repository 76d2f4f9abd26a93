package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The headers mean to a binding what they meant to the compiler that built the library. */
@Execution(ExecutionMode.CONCURRENT)
class LibraryFlagsTest {
  private Vendor vendor;

  @BeforeEach
  void start(@TempDir Path folder) {
    vendor = new Vendor(folder);
  }

  @Test
  void takesThemFromACompilationDatabase() throws Exception {
    vendor.write("src/time.h", "const int kTicks = 40;");
    vendor.write("src/config.h", "struct Unguarded {};\n#define WIDTH long");
    vendor.write(
        "api.hpp",
        """
        #include <ctime>
        #include "time.h"
        enum Grade { kLow, kHigh };
        struct Crate {
        #ifndef NDEBUG
          long canary;
        #endif
          Grade grades[8];
          WIDTH tag;
          int kilos;
        };
        int weigh(const Crate& crate) throw(int);
        const wchar_t* wide(const wchar_t* text);
        inline int ticks() { register char c = -1; return kTicks + c + 0 * (int)std::time(0); }
        """);
    String flags =
        "-std=gnu++11 -w -iquote src -include src/config.h -DNDEBUG -fshort-enums -fshort-wchar"
            + " -funsigned-char -fno-rtti -fipa-pta";
    String code =
        "#include \"api.hpp\"\n"
            + "int weigh(const Crate& c) throw(int) { return c.kilos; }const wchar_t* wide(const"
            + " wchar_t* text) { return text[1] == L'i' ? L\"yes\" : L\"no\"; }";
    vendor.library("libport.so", code, (Object[]) flags.split(" "));
    vendor.write(
        "compile_commands.json",
        "[{\"directory\": \"%s\", \"file\": \"api.cpp\", \"command\": \"g++ %s -c api.cpp\"}]"
            .formatted(vendor.folder(), flags));
    vendor.bind("-l", "port", "--compile-commands", "compile_commands.json").run().succeeded();
    assertEquals("25 295", vendor.evaluate("weigh(new demo.Crate().kilos(25)) + \" \" + ticks()"));
    assertEquals(
        "yes", vendor.evaluate("wide(new org.bytedeco.javacpp.CharPointer(\"hi\")).getString()"));
  }

  @ParameterizedTest
  @CsvSource({"-fpack-struct, 9", "-fpack-struct=4, 12"})
  void callsBackFromAPackedLibrary(String flag, int size) throws Exception {
    vendor.write(
        "api.hpp",
        """
        #include <functional>
        struct Crate { char tag; long kilos; };
        struct Scale {
          virtual ~Scale() {}
          virtual long weigh(const Crate& crate) = 0;
        };
        long use(Scale& scale, std::function<long(long)> round);
        """);
    vendor.library(
        "libport.so",
        "#include \"api.hpp\"\n"
            + "long use(Scale& s, std::function<long(long)> f) { return f(s.weigh({'a', 25})); }",
        flag);
    vendor.bind("-l", "port").setting("CXXFLAGS", flag).run().succeeded();
    String program =
        """
        var scale = new demo.Scale() {
          public long weigh(demo.Crate crate) { return crate.kilos() + crate.sizeof(); }
        };
        System.out.print(use(scale, kilos -> 2 * kilos));
        try {
          use(scale, kilos -> { throw new ArithmeticException(" heavy"); });
        } catch (ArithmeticException e) {
          System.out.print(e.getMessage());
        }
        """;
    assertEquals(2 * (25 + size) + " heavy", vendor.program(program).run().succeeded().out());
  }

  @ParameterizedTest
  @CsvSource({"-fopenmp, -fopenmp, '', 6", "'', '', -fopenmp, 1"})
  void takesThemFromPkgConfig(String compile, String link, String linkStatic, int threads)
      throws Exception {
    vendor.write(
        "api.hpp",
        """
        #include <omp.h>
        int threadsThere();
        inline int threadsHere() {
          int count = 0;
        #pragma omp parallel num_threads(THREADS) reduction(+ : count)
          count += omp_get_thread_num() + 1;
          return count;
        }
        """);
    vendor.library("libhelper.a", "int helper() { return 2; }");
    vendor.library(
        "libport.a",
        """
        int helper();
        int threadsThere() {
          int count = 0;
        #pragma omp parallel num_threads(helper()) reduction(+ : count)
          count += 1;
          return count;
        }
        """,
        "-fopenmp");
    vendor.write(
        "port.pc",
        """
        Name: port
        Description: A static library
        Version: 1
        Cflags: -DTHREADS=1 -std=c++11 %s -fcoroutines -fconcepts -fno-exceptions
        Libs: -L${pcfiledir} -lport %s -fno-gnu-unique
        Libs.private: -lhelper %s
        """
            .formatted(compile, link, linkStatic));
    vendor
        .project()
        .build()
        .with("--pkg-config", "port", "-DTHREADS=3")
        .setting("PKG_CONFIG_PATH", vendor.folder())
        .run()
        .succeeded();
    assertEquals("2 " + threads, vendor.evaluate("threadsThere() + \" \" + threadsHere()"));
  }

  @ParameterizedTest
  @CsvSource({"libport.so", "libport.a"})
  void recognisesTheOldStrings(String library) throws Exception {
    vendor.write(
        "api.hpp",
        """
        #include <list>
        #include <string>
        struct Crate { std::string label; std::list<int> seals; int kilos = 0; };
        int weigh(const Crate& crate);
        std::string name(const Crate& crate);
        """);
    vendor.library(
        library,
        """
        #include "api.hpp"
        int weigh(const Crate& crate) { return crate.kilos; }
        std::string name(const Crate& crate) { return crate.label + "s"; }
        """,
        "-O2",
        "-D_GLIBCXX_USE_CXX11_ABI=0");
    vendor.bind("-l", "port").run().succeeded();
    String crate = "new demo.Crate().label(\"nutmeg\").kilos(25)";
    assertEquals(
        "25nutmegs", vendor.evaluate("weigh(%1$s) + name(%1$s).getString()".formatted(crate)));
  }

  @Test
  void theStringsInsideAnotherLibraryChangeNothing() throws Exception {
    vendor.write(
        "api.hpp",
        "#include <string>\nstruct Crate { std::string label; int kilos; };\nCrate* first();");
    vendor.library(
        "libport.so", "#include \"api.hpp\"\nCrate* first() { return new Crate{\"a\", 42}; }");
    vendor.library(
        "libold.so",
        "#include <list>\nextern \"C\" int count() { return std::list<int>(3).size(); }",
        "-D_GLIBCXX_USE_CXX11_ABI=0");
    vendor.bind("-l", "old", "-l", "port").run().succeeded();
    assertEquals("42", vendor.evaluate("first().kilos()"));
  }

  @Test
  void aPrivateTypeOfTheSameNameIsNoMismatch() throws Exception {
    vendor.write("api.hpp", "struct Context { int level; };\nint levelOf(Context context);");
    vendor.write("other/api.hpp", "struct Context { long a, b; };");
    vendor.library("libother.so", "#include \"other/api.hpp\"\nContext theirs;", "-g");
    vendor.library(
        "libport.so", "#include \"api.hpp\"\nint levelOf(Context c) { return c.level; }");
    vendor.bind("-l", "port", "-l", "other").run().succeeded();
    assertEquals("3", vendor.evaluate("levelOf(new demo.Context().level(3))"));
  }

  @Test
  void findsWhatGccMangledInItsOwnWay() throws Exception {
    vendor.write(
        "api.hpp",
        """
        #include <concepts>
        #include <type_traits>
        template <class T, std::enable_if_t<std::is_integral<T>::value, int> = 0> T twice(T value);
        extern template int twice<int>(int);
        template <std::integral T> T thrice(T value);
        extern template int thrice<int>(int);
        extern template long thrice<long>(long);
        template <class T> std::enable_if_t<std::is_signed<T>::value, T> negated(T value);
        extern template int negated<int>(int);
        namespace port {
        template <class T> struct Fits { static constexpr bool value = true; };
        template <class T> int size(T, std::enable_if_t<Fits<T>::value>* = nullptr);
        extern template int size<int>(int, void*);
        }
        inline int sum() { return twice(3) + 10 * thrice(3) + 100 * negated(-1) + 1000 * port::size(0); }
        template <int N> float scale();
        inline float otherResult() { return scale<3>(); }
        inline long absent() { return thrice(3L); }
        """);
    vendor.library(
        "libport.so",
        """
        #define scale hidden
        #include "api.hpp"
        template <class T, std::enable_if_t<std::is_integral<T>::value, int>> T twice(T value) { return 2 * value; }
        template int twice<int>(int);
        template <std::integral T> T thrice(T value) { return 3 * value; }
        template int thrice<int>(int);
        template <class T> std::enable_if_t<std::is_signed<T>::value, T> negated(T value) { return -value; }
        template int negated<int>(int);
        template <class T> int port::size(T, std::enable_if_t<Fits<T>::value>*) { return sizeof(T); }
        template int port::size<int>(int, void*);
        #undef scale
        template <int N> double scale() { return N; }
        template double scale<3>();
        """);
    vendor.bind("-l", "port").run().succeeded();
    assertEquals("4196", vendor.evaluate("sum()"));
    assertTrue(vendor.project().binding().explain("absent").contains("no linked library defines"));
    assertTrue(vendor.project().binding().explain("otherResult").contains("float scale<3>()"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "libport.so | -DNDEBUG | 'port::Crate' of api.hpp has 48 bytes as Sunda reads it, but 40 in"
            + " libport.so. The library lacks the member 'canary'",
        "libport.a | -DWIDE | 'Tag' of api.hpp has 4 bytes as Sunda reads it, but 8 in libport.a."
            + " Only the library has the member 'wide'",
        "libport.so | -DSWAPPED | 'Tag' of api.hpp has 'high' at byte 2 as Sunda reads it, but at"
            + " 0",
        "libport.so | -fshort-enums | The library was built with -fshort-enums",
        "libport.so | -D_GLIBCXX_USE_CXX11_ABI=0 | so add -D_GLIBCXX_USE_CXX11_ABI=0"
      })
  void refusesALayoutThatDebugInformationContradicts(String library, String flag, String message)
      throws Exception {
    vendor.write(
        "api.hpp",
        """
        #include <string>
        typedef struct {
        #ifdef SWAPPED
          short high, low;
        #else
          short low, high;
        #endif
        #ifdef WIDE
          int wide;
        #endif
        } Tag;
        namespace port {
        enum Grade { kLow, kHigh };
        class Crate {
        #ifndef NDEBUG
          long canary;
        #endif
         public:
          std::string label;
          Grade grade;
          int kilos;
        };
        int weigh(const Crate& crate, Tag tag);
        }
        """);
    vendor.library(
        library,
        "#include \"api.hpp\"\n"
            + "port::Crate* volatile last; int port::weigh(const Crate& crate, Tag tag) { return"
            + " crate.kilos + tag.low; }",
        "-g",
        "-O2",
        flag);
    Command.Result result = vendor.bind("-l", "port").run();
    assertEquals(1, result.status());
    assertTrue(result.err().contains(message), result.err());
    assertFalse(Files.exists(vendor.folder().resolve("out")));

    vendor.bind("-l", "port").setting("CXXFLAGS", flag).run().succeeded();
    assertEquals(
        "7", vendor.evaluate("weigh(new demo.Crate().kilos(5), new demo.Tag().low((short) 2))"));
  }
}
