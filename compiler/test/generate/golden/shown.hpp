struct Spot {
  int x;
  int y;
};
Spot mirrored(const Spot* spot);
