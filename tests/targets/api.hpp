// Every way in which a header can differ by target.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#ifdef _WIN32
#define PLATFORM "windows-x86_64"
#define MOTTO "a\0\xff"
#define NO_HANDLE "none"
#define ZERO (-0.0)
#define LEAST INT64_MIN
#define ONLY_WINDOWS 5
#define NO_CURSOR static_cast<double*>(nullptr)
using Socket = unsigned short;
#else
#ifdef __aarch64__
#define PLATFORM "linux-arm64"
#else
#define PLATFORM "linux-x86_64"
#endif
#define MOTTO "caf\xc3\xa9"
#define NO_HANDLE (-1)
#define ZERO 0.0
#define LEAST INT64_C(0)
#define ONLY_LINUX 6
#define NO_CURSOR static_cast<int*>(nullptr)
using Socket = int;
#endif

#define SAME 7
#define OWN_BERTH BERTH
constexpr std::size_t kLongBytes = sizeof(long);
constexpr float kScale = BERTH * 0.5F;
constexpr bool kIsArm = BERTH == 2;

enum class Wait {
#ifndef _WIN32
  Epoll,
#endif
  Poll,
  Never = 9,
};
inline int numberOf(Wait wait) { return static_cast<int>(wait); }
inline Wait firstWait() { return Wait{}; }

int linkedOnWindows();
inline std::int64_t twice(std::int64_t value) { return value * 2; }
inline std::vector<std::int64_t> large() { return {INT64_C(1) << 40}; }
inline Socket next(Socket socket) { return socket + 1; }
inline Socket visit(Socket (*visitor)(Socket)) { return visitor(60000); }

struct Listener {
  virtual ~Listener() = default;
  virtual Socket accept(Socket from) { return from; }
};
inline Socket connect(Listener& listener) { return listener.accept(60000); }
inline Socket route(const std::function<Socket(Socket)>& via) { return via(60000); }

inline int pick(long) { return 1; }
#ifdef _WIN32
inline int onlyWindows() { return 4; }
inline int halve(int whole) { return whole / 2; }
inline const char* handle() { return "console"; }
struct Console {
  static constexpr int kColumns = 80;
  int rows = 25;
};
using Handles = std::vector<double>;
#else
inline int pick(int) { return 2; }
inline int halve(int number) { return number / 2; }
inline int handle() { return 3; }
using Handles = std::vector<short>;
#endif
inline Handles handles() { return {2}; }

struct Status {
#ifdef _WIN32
  unsigned short mode = 0x8000;
  int attributes = 32;
  long size = -5;
#else
  long size = -5;
  unsigned mode = 0x8000;
  bool operator==(const Status& other) const { return size == other.size; }
#endif
  char last = 'z';
};
inline long sizeOf(const Status& status) { return status.size + status.mode; }

#ifndef _WIN32
struct Point {
  int x = 1;
};
inline int twin(unsigned (*f)(unsigned)) { return static_cast<int>(f(1)); }
#endif
namespace map {
struct Point {
  int latitude = 6;
};
}  // namespace map
inline int apply(int (*f)(int)) { return f(20); }

struct Surface {
  virtual ~Surface() = default;
#ifndef _WIN32
  virtual int depth() { return 24; }
#endif
  virtual int width() { return 1; }
  virtual int height() { return 2; }
  int id = 11;
};
#ifdef _WIN32
struct Device {
  virtual ~Device() = default;
  long long context[3] = {};
};
struct Win32Surface : Device, Surface {
  int style = 12;
};
struct Window : Win32Surface {};
#else
struct X11Surface : Surface {
  int screen = 13;
};
struct Window : X11Surface {
  int height() override { return 3; }
};
#endif
inline int area(Surface& surface) { return surface.width() * surface.height() + surface.id; }

struct Quota {
  static constexpr int kMost = 1;
};
struct OwnQuota : Quota {
#ifdef _WIN32
  static constexpr int kMost = 2;
#endif
};

inline std::wstring marked(const std::wstring& text, const wchar_t* mark) { return mark + text + mark; }
inline const wchar_t* wideName() { return L"\u00e9\U0001F336"; }
inline std::vector<std::wstring> halves(std::wstring_view text) {
  return {std::wstring(text.substr(0, 1)), std::wstring(text.substr(1))};
}

#ifdef _WIN32
struct Token {
  int number;
};
#else
enum class Token { First, Second };
#endif
inline bool isValid(Token) { return true; }
