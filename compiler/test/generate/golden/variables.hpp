#define BERTHS 12
#define NAME "Sunda"

constexpr double kTide = 1.5;
extern int depth;
extern float marks[2][3];

struct Chart {
  struct {
    int x;
  } corners[4];
  unsigned flags : 3;
  int* begin();
  int* end();
};
