bool mix(unsigned char a, const long long& b, float c, wchar_t d);
long double wide(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l,
                 int m);
