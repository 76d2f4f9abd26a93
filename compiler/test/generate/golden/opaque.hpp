#include <cstdio>

typedef void Handle;

Handle* attach(std::FILE* file, void* data);
void detach(Handle* handle);
