#include <muParser.h>

#include <iostream>

static double twice(double value) { return 2 * value; }

int main() {
  mu::Parser parser;
  double weight = 0;
  parser.DefineVar("weight", &weight);
  parser.DefineFun("twice", twice);
  parser.SetExpr("twice(weight) + sqrt(2.25)");
  for (weight = 1; weight <= 3; ++weight) std::cout << parser.Eval() << "\n";
  try {
    parser.SetExpr("price + 1");
    parser.Eval();
  } catch (const mu::ParserError& failure) {
    std::cout << failure.GetMsg() << "\n";
  }
}
