#include "binding/java/identifiers.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include <algorithm>
#include <map>

#include "binding/runtime_classes.hpp"

namespace sunda::java {
namespace {

llvm::StringSet<> words(llvm::StringRef text) {
  llvm::StringSet<> set;
  for (const llvm::StringRef word : llvm::split(text, ' ')) set.insert(word);
  return set;
}

bool isKeyword(std::string_view name) {
  static const auto keywords = words(
      "_ abstract assert boolean break byte case catch char class const continue default do double "
      "else enum extends "
      "false final finally float for goto if implements import instanceof int interface long "
      "native new null package "
      "private protected public return short static strictfp super switch synchronized this throw "
      "throws transient "
      "true try void volatile while");
  return keywords.contains(name);
}

/// Renamed whatever their parameters are, as in JavaCPP.
bool isReservedMethod(std::string_view name) {
  static const auto reserved = words(
      "getClass hashCode notify notifyAll wait address allocate capacity close deallocate fill "
      "free limit position "
      "zero");
  return reserved.contains(name);
}

/// A class or variable with one of these names would hide the packages that generated code refers
/// to.
bool hidesPackage(std::string_view name) { return name == "java" || name == "org"; }

/// Generated code keeps the dollar sign for its own variables.
std::string escaped(std::string_view name, bool clashes) {
  std::string java(name);
  std::ranges::replace(java, '$', '_');
  return clashes || isKeyword(java) ? "_" + java : java;
}

}  // namespace

std::string fieldName(std::string_view name) { return escaped(name, hidesPackage(name)); }

std::string methodName(std::string_view name) { return escaped(name, isReservedMethod(name)); }

std::string parameterName(std::string_view name) {
  return escaped(name, isReservedMethod(name) || hidesPackage(name) ||
                           !binding::packageOfRuntimeClass(name).empty());
}

std::string className(std::string_view name) {
  static const auto restricted = words("permits record sealed var yield");
  return escaped(name, hidesPackage(name) || restricted.contains(name));
}

std::string_view operatorName(std::string_view symbol) {
  static const std::map<std::string_view, std::string_view> names{
      {"->", "access"},
      {"()", "apply"},
      {"[]", "get"},
      {"=", "put"},
      {"+", "add"},
      {"-", "subtract"},
      {"*", "multiply"},
      {"/", "divide"},
      {"%", "mod"},
      {"++", "increment"},
      {"--", "decrement"},
      {"==", "equals"},
      {"!=", "notEquals"},
      {"<", "lessThan"},
      {">", "greaterThan"},
      {"<=", "lessThanEquals"},
      {">=", "greaterThanEquals"},
      {"!", "not"},
      {"~", "not"},
      {"&&", "and"},
      {"&", "and"},
      {"||", "or"},
      {"|", "or"},
      {"^", "xor"},
      {"<<", "shiftLeft"},
      {">>", "shiftRight"},
      {"+=", "addPut"},
      {"-=", "subtractPut"},
      {"*=", "multiplyPut"},
      {"/=", "dividePut"},
      {"%=", "modPut"},
      {"&=", "andPut"},
      {"|=", "orPut"},
      {"^=", "xorPut"},
      {"<<=", "shiftLeftPut"},
      {">>=", "shiftRightPut"},
      {"new", "_new"},
      {"delete", "_delete"},
      {"<=>", "compareTo"},
  };
  const auto found = names.find(symbol);
  return found == names.end() ? std::string_view() : found->second;
}

}  // namespace sunda::java
