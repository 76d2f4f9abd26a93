struct Sack {
  int weight;
  int weigh(int scale) const;
};

int read(int Sack::* field);
int (Sack::* weigher())(int) const;
