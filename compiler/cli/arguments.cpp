#include "cli/arguments.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <CLI/CLI.hpp>

#include "config/compile_commands.hpp"
#include "config/javacpp.hpp"
#include "config/load.hpp"
#include "config/values.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/nearest.hpp"
#include "target/target.hpp"

namespace sunda::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* settingsGroup = "Settings, in place of sunda.toml";

constexpr const char* examples = R"(Examples:
  sunda build api.hpp --package demo -o out
  sunda build sqlite3.h --package sqlite --pkg-config sqlite3
  sunda build api.hpp --package demo --target linux-x86_64 --target windows-x86_64
  sunda build --javacpp com.example.presets.api --class-path classes -I include
  sunda init api.hpp --package demo
  sunda build path/to/sunda.toml
  sunda explain Pen::ink -o out

Exit status: 0 done, 1 bad input, 2 bad usage.)";

struct BuildFlags {
  std::vector<std::string> inputs;
  std::vector<std::string> includeDirs;
  std::vector<std::string> libraryDirs;
  std::vector<std::string> sources;
  std::vector<std::string> inherits;
  std::string compileCommands;
  std::string linkCommand;
  std::vector<std::string> classPaths;
  config::JavacppInput javacpp;
  config::Config config;
};

auto checked(config::Problem (*check)(std::string_view)) {
  return [check](const std::string& value) { return check(value).value_or(""); };
}

config::Problem checkNotEmpty(std::string_view value) {
  return value.empty() ? config::Problem("the value is empty.") : std::nullopt;
}

config::Problem checkProperty(std::string_view value) {
  return value.find('=') == std::string_view::npos ? config::Problem("write it as KEY=VALUE.") : std::nullopt;
}

void addJavacppOptions(CLI::App& command, BuildFlags& flags) {
  const auto add = [&](const char* name, auto& value, const char* placeholder, const char* description,
                       config::Problem (*check)(std::string_view) = checkNotEmpty) {
    return command.add_option(name, value, description)
        ->group("JavaCPP's input, in place of headers")
        ->type_name(placeholder)
        ->allow_extra_args(false)
        ->check(checked(check));
  };
  CLI::Option* names =
      add("--javacpp", flags.javacpp.names, "NAME", "A preset or a class with native methods; or pkg.* or pkg.**");
  CLI::Option* classPath = add("--class-path", flags.classPaths, "PATH", "The folders and jars with those classes");
  names->needs(classPath);
  classPath->needs(names);
  add("--javacpp-property", flags.javacpp.properties, "KEY=VALUE", "Set one of JavaCPP's properties", checkProperty)
      ->needs(names);
}

void addBuildOptions(CLI::App& build, BuildFlags& flags) {
  build.add_option("inputs", flags.inputs, "Headers (paths, or names on the include path), or one .toml file")
      ->type_name("FILE")
      ->check(checked(checkNotEmpty));
  const auto add = [&](const char* name, auto& value, const char* placeholder, const char* description,
                       config::Problem (*check)(std::string_view) = checkNotEmpty) {
    build.add_option(name, value, description)
        ->group(settingsGroup)
        ->type_name(placeholder)
        ->allow_extra_args(false)
        ->check(checked(check));
  };
  config::Config& config = flags.config;
  add("--package", config.package, "NAME", "Java package of the bindings", config::checkJavaPackage);
  add("--global", config.globalClass, "CLASS", "Class for free functions and constants (default: PACKAGE.global.LAST)",
      config::checkJavaClass);
  add("-I", flags.includeDirs, "DIR", "Search DIR for headers");
  add("-D", config.defines, "X=Y", "Define a macro", config::checkDefine);
  add("-L", flags.libraryDirs, "DIR", "Search DIR for libraries, now and at run time");
  add("-l", config.libraries, "LIB", "Link a library");
  add("--pkg-config", config.pkgConfig, "NAME", "Take flags from a pkg-config package");
  add("--compile-commands", flags.compileCommands, "FILE", "Take compiler flags from compile_commands.json");
  add("--link-command", flags.linkCommand, "FILE", "Take libraries from a link command, in the same format");
  add("--source", flags.sources, "FILE", "Compile a C or C++ file into the bindings");
  add("--inherit", flags.inherits, "JAR", "Build on an earlier binding, and use its classes for its types");
  add("--std", config.standard, "STD", "C++ standard (default: c++20)", config::checkStandard);
  addJavacppOptions(build, flags);
}

std::vector<fs::path> resolveAll(const std::vector<std::string>& paths) {
  std::vector<fs::path> resolved;
  resolved.reserve(paths.size());
  for (const std::string& path : paths) resolved.push_back(resolvePath({}, path));
  return resolved;
}

config::Config withCommands(config::Config config, const BuildFlags& flags) {
  if (!flags.compileCommands.empty()) config::addCompileCommands(config, resolvePath({}, flags.compileCommands));
  if (!flags.linkCommand.empty()) config::addLinkCommand(config, resolvePath({}, flags.linkCommand));
  return config;
}

config::Config configFromFlags(const BuildFlags& flags) {
  config::Config config = flags.config;
  if (!flags.javacpp.names.empty()) {
    if (!flags.inputs.empty() || !config.package.empty() || !config.globalClass.empty()) {
      throw UsageError("with --javacpp, the classes name the headers and the package. Leave those out.");
    }
    config::JavacppInput input = flags.javacpp;
    for (const std::string& each : flags.classPaths)
      llvm::append_range(input.classPath, config::splitClassPath({}, each));
    config.javacpp = std::make_shared<const config::JavacppInput>(std::move(input));
  } else if (config.package.empty()) {
    throw UsageError("headers need a Java package. Add one, such as --package demo.");
  } else if (config.globalClass.empty()) {
    config.globalClass = config::defaultGlobalClass(config.package);
  }
  for (const std::string& header : flags.inputs) config.headers.push_back(config::resolveHeader({}, header));
  config.includeDirs = resolveAll(flags.includeDirs);
  config.libraryDirs = resolveAll(flags.libraryDirs);
  config.sources = resolveAll(flags.sources);
  config.inherits = resolveAll(flags.inherits);
  config.output = resolvePath({}, config::defaultOutput);
  return config;
}

/// A build system knows where a library is, and a file has the rules for it, so these flags go with a file.
bool addsToFile(const CLI::Option& option) {
  return llvm::is_contained({"-I", "-D", "-L", "-l", "--inherit", "--compile-commands", "--link-command"},
                            option.get_name());
}

config::Config withFlags(config::Config config, const BuildFlags& flags) {
  llvm::append_range(config.includeDirs, resolveAll(flags.includeDirs));
  llvm::append_range(config.defines, flags.config.defines);
  llvm::append_range(config.libraryDirs, resolveAll(flags.libraryDirs));
  llvm::append_range(config.libraries, flags.config.libraries);
  llvm::append_range(config.inherits, resolveAll(flags.inherits));
  return config;
}

config::Config configFor(const CLI::App& build, const BuildFlags& flags) {
  for (const std::string& input : flags.inputs) {
    if (input.ends_with(".json")) {
      throw UsageError(
          "a compilation database does not say what to bind. Name the headers, and add --compile-commands " + input);
    }
  }
  if (!flags.javacpp.names.empty()) return configFromFlags(flags);
  const auto isToml = [](llvm::StringRef input) { return input.ends_with_insensitive(".toml"); };
  if (!flags.inputs.empty() && std::ranges::none_of(flags.inputs, isToml)) return configFromFlags(flags);

  if (flags.inputs.size() > 1) throw UsageError("a .toml file must be the only input. List the headers in it.");
  for (const CLI::Option* option : build.get_options()) {
    if (option->get_group() == settingsGroup && option->count() > 0 && (flags.inputs.empty() || !addsToFile(*option))) {
      throw UsageError(option->get_name() +
                       " needs headers on the command line. Name them, or use only the .toml file.");
    }
  }
  if (flags.inputs.empty() && !fs::exists(config::defaultFile)) {
    throw InputError("there is no sunda.toml here. Name one, or name headers: sunda build api.hpp --package demo");
  }
  return withFlags(config::loadConfig(flags.inputs.empty() ? config::defaultFile : flags.inputs.front()), flags);
}

/// `--sysroot DIR` is for a build's only target, and `--sysroot TARGET=DIR` for one of several.
void addSysroot(config::Config& config, llvm::StringRef flag) {
  const std::vector<std::string> targets = config.targets.empty() ? std::vector{target::host().name} : config.targets;
  const auto [name, folder] = flag.split('=');
  if (!target::named(name) || folder.empty()) {
    if (targets.size() > 1) throw UsageError("with several targets, write --sysroot TARGET=DIR.");
    config.sysroots[targets.front()] = resolvePath({}, flag.str());
  } else if (llvm::is_contained(targets, name)) {
    config.sysroots[name.str()] = resolvePath({}, folder.str());
  } else {
    throw UsageError("--sysroot names a target that is not built. Add --target " + name.str() + ".");
  }
}

fs::path lastOutput() {
  if (fs::exists(config::defaultFile)) return config::loadConfig(config::defaultFile).output;
  return resolvePath({}, config::defaultOutput);
}

void requireKnownCommand(std::string_view word) {
  const std::vector<std::string> commands = {"build", "explain", "init", "sysroot"};
  if (word.starts_with('-') || std::ranges::count(commands, word) != 0) return;
  const std::vector<std::string> nearest = nearestWords(word, commands, 1);
  throw UsageError(
      "'" + std::string(word) + "' is not a command. " +
      (nearest.empty() ? "Use build, explain, init or sysroot." : "Did you mean '" + nearest.front() + "'?"));
}

}  // namespace

Invocation parseArguments(int argc, const char* const* argv) {
  CLI::App app("Sunda compiles C++ headers into Java bindings.", "sunda");
  app.set_version_flag("--version", "sunda " SUNDA_VERSION, "Print the version and exit");
  app.footer(examples);
  app.get_formatter()->enable_footer_formatting(false);
  app.require_subcommand(0, 1);

  std::string output;
  const auto addOutput = [&](CLI::App& command) {
    command.add_option("-o,--output", output, "Output folder (default: that of sunda.toml, or build/sunda)")
        ->type_name("DIR")
        ->check(checked(checkNotEmpty));
  };
  BuildFlags flags;
  CLI::App& build = *app.add_subcommand("build", "Bind headers, or what a sunda.toml describes");
  addOutput(build);
  bool bundles = false;
  build.add_flag("--bundle", bundles, "Pack the native dependencies and their licences into the jar");
  std::vector<std::string> targets;
  build.add_option("--target", targets, "Build for linux-x86_64, linux-arm64 or windows-x86_64. Repeat it for one jar")
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->check(checked(target::checkName));
  std::vector<std::string> sysroots;
  build.add_option("--sysroot", sysroots, "Take a target's C and C++ libraries from DIR")
      ->type_name("[NAME=]DIR")
      ->allow_extra_args(false)
      ->check(checked(checkNotEmpty));
  std::string dumpFolder;
  build.add_option("--dump", dumpFolder, "Also write what each phase of the compiler decided, into DIR")
      ->type_name("DIR")
      ->check(checked(checkNotEmpty));
  addBuildOptions(build, flags);

  std::string name;
  CLI::App& explain = *app.add_subcommand("explain", "Say what a declaration became, or why it was left out");
  explain.add_option("name", name, "A C++ or Java name, qualified or not")->type_name("NAME")->required();
  addOutput(explain);

  Init start{.package = "com.example"};
  CLI::App& init = *app.add_subcommand("init", "Write a commented sunda.toml in this folder");
  init.add_option("headers", start.headers, "Headers to list in it")->type_name("FILE")->check(checked(checkNotEmpty));
  init.add_option("--package", start.package, "Java package of the bindings (default: com.example)")
      ->type_name("NAME")
      ->check(checked(config::checkJavaPackage));
  addJavacppOptions(init, flags);
  const auto addFolders = [&](const char* name, std::vector<std::string>& folders, const char* description) {
    init.add_option(name, folders, description)->type_name("DIR")->allow_extra_args(false)->needs("--javacpp");
  };
  addFolders("-I", flags.includeDirs, "With --javacpp: search DIR for headers");
  addFolders("-L", flags.libraryDirs, "With --javacpp: search DIR for libraries");
  init.get_option("--javacpp")->excludes("headers", "--package");

  FetchSysroot fetch;
  CLI::App& sysroot = *app.add_subcommand("sysroot", "Download the C and C++ libraries of another platform");
  sysroot.add_option("target", fetch.target, "linux-arm64 or windows-x86_64")
      ->type_name("NAME")
      ->required()
      ->check(checked(target::checkName));

  if (argc > 1) requireKnownCommand(argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return Print{app.help()};
  } catch (const CLI::CallForVersion&) {
    return Print{app.version() + '\n'};
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }

  if (init.parsed() && !flags.javacpp.names.empty()) start.javacpp = configFromFlags(flags);
  if (init.parsed()) return start;
  if (sysroot.parsed()) return fetch;
  if (explain.parsed()) return Explain{name, output.empty() ? lastOutput() : resolvePath({}, output)};
  if (!build.parsed()) throw UsageError("no command was given. Use build, explain, init or sysroot.");
  config::Config config = withCommands(configFor(build, flags), flags);
  if (!output.empty()) config.output = resolvePath({}, output);
  config.bundles |= bundles;
  if (!targets.empty()) config.targets.clear();
  for (const std::string& each : targets) {
    if (!llvm::is_contained(config.targets, each)) config.targets.push_back(each);
  }
  for (const std::string& flag : sysroots) addSysroot(config, flag);
  if (!dumpFolder.empty()) config.dumpFolder = resolvePath({}, dumpFolder);
  return config;
}

}  // namespace sunda::cli
