import static org.bytedeco.pytorch.global.torch.*;

import java.nio.IntBuffer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.pytorch.*;

/** Return and SharedParserData, driven by libtorch's own TorchScript parser. */
public class ScriptFrontend {
  public static void main(String[] args) {
    syntaxTree();
    precedence();
    tokens();
  }

  static void syntaxTree() {
    Parser parser = new Parser(new Source("def f(x, y):\n    return x * 2 + y\n"));
    TreeRef last = new Def(parser.parseFunction(false)).statements().get(0).asTreeRef();
    Return statement = new Return(last);
    System.gc();
    Expr value = statement.expr();
    System.out.println(
        name(statement.kind())
            + " "
            + name(value.kind())
            + " "
            + value.range().text().str().getString());

    Tree sum = value.asTree();
    Stmt shorter = Return.create(statement.range(), new BinOp(sum).lhs());
    System.out.println(name(shorter.kind()) + " " + name(new Return(shorter.tree()).expr().kind()));
    try {
      new Return(sum);
      System.out.println("an expression was taken for a statement");
    } catch (RuntimeException e) {
      System.out.println("refused: " + e.getMessage().contains("+ is not a valid Stmt"));
    }
  }

  static void precedence() {
    try (SharedParserData tables = new SharedParserData(2L)) {
      int[] array = {-1};
      IntBuffer buffer = IntBuffer.wrap(new int[] {-1});
      IntPointer pointer = new IntPointer(1).put(-1);
      int power = TokenKind.TK_POW.value;
      System.out.println("+ binary " + tables.isBinary('+', array) + " " + array[0]);
      System.out.println(
          "- unary " + tables.getPointer(1).isUnary('-', buffer) + " " + buffer.get(0));
      System.out.println(
          "** binary " + tables.position(1).isBinary(power, pointer) + " " + pointer.get());
      System.out.println("+ unary " + tables.isUnary('+', array));
      System.out.println(
          "right associative "
              + tables.isRightAssociative(power)
              + " "
              + tables.isRightAssociative('+'));
    }
  }

  static void tokens() {
    SharedParserData tables = new SharedParserData();
    StringCordView text = new Source("return x ** 2.5").text_str();
    System.gc();
    StringCordView.Iterator next = text.begin(), start = text.begin(), end = text.begin();
    int[] kind = new int[1];
    while (tables.match(next, false, false, kind, start, end)
        && kind[0] != TokenKind.TK_EOF.value) {
      System.out.println(name(kind[0]) + " " + start.pos() + "-" + end.pos());
      next.put(end);
    }
  }

  static String name(int kind) {
    return kindToString(kind).getString();
  }
}
