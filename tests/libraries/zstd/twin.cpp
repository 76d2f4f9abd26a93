#include <zstd.h>

#include <cstdio>
#include <string>

int main() {
  std::string text;
  for (int i = 0; i < 100; ++i) text += "cinnamon ";
  std::string packed(ZSTD_compressBound(text.size()), 0);
  ZSTD_CCtx* context = ZSTD_createCCtx();
  ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
  const size_t size = ZSTD_compress2(context, packed.data(), packed.size(), text.data(), text.size());
  ZSTD_freeCCtx(context);
  std::string back(ZSTD_getFrameContentSize(packed.data(), size), 0);
  ZSTD_decompress(back.data(), back.size(), packed.data(), size);
  std::printf("%zu to %zu, same %s\n", text.size(), size, back == text ? "true" : "false");
  std::puts(ZSTD_getErrorName(ZSTD_decompress(back.data(), 10, packed.data(), size)));
}
