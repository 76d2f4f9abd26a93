import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;
import static support.Checks.thrown;

import java.nio.IntBuffer;
import java.util.Arrays;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.annotation.Name;
import org.bytedeco.javacpp.annotation.Namespace;
import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.NamedTensorMeta.HAS_NON_WILDCARD;

/**
 * Every member of four classes, as JavaCPP's Javadoc has them. {@code TreeRef} is of an older one.
 */
public class ApiPages {
  public static void main(String[] args) {
    Stmt statement = returnStatement();
    parserTables();
    tokens();
    iterator();
    tag();
    // Last, since C++ holds its output back until the exit.
    statement.dump();
  }

  private static Stmt returnStatement() {
    Parser parser = new Parser(new Source("def f(x):\n    return x - 1\n"));
    TreeView view = new Def(parser.parseFunction(false)).statements().get(0);
    TreeRef tree = view.asTreeRef();
    Return statement = new Return(tree);
    Return cast = new Return((Pointer) statement);
    Return made = Return.create(statement.range(), new BinOp(cast.expr().tree()).rhs());
    show(
        "Return",
        kind(statement.kind()) + " " + kind(cast.expr().kind()) + " " + kind(made.expr().kind()));
    show("its range", made.range().text().str().getString().strip());
    show("its namespace", Return.class.getAnnotation(Namespace.class).value());
    return made;
  }

  private static void parserTables() {
    SharedParserData array = new SharedParserData(3L);
    int[] fromArray = new int[1];
    IntBuffer fromBuffer = IntBuffer.allocate(1);
    IntPointer fromPointer = new IntPointer(1);
    boolean isBinary =
        array.isBinary('*', fromArray)
            && array.getPointer(2).isBinary('+', fromBuffer)
            && array.position(1).isBinary('<', fromPointer);
    show(
        "binary",
        isBinary + " " + fromArray[0] + " " + fromBuffer.get(0) + " " + fromPointer.get());
    SharedParserData cast = new SharedParserData((Pointer) new SharedParserData());
    boolean isUnary =
        cast.isUnary('-', fromArray)
            && cast.isUnary(TokenKind.TK_NOT.value, fromBuffer)
            && cast.isUnary('~', fromPointer);
    show("unary", isUnary + " " + fromArray[0] + " " + fromBuffer.get(0) + " " + fromPointer.get());
    show("right associative", cast.isRightAssociative('?') + " " + cast.isRightAssociative('*'));
  }

  private static void tokens() {
    SharedParserData tables = new SharedParserData();
    Source source = new Source("if a >= 10");
    StringCordView text = source.text_str();
    StringCordView.Iterator start = text.begin();
    StringCordView.Iterator end = text.begin();
    int[] inArray = new int[1];
    IntBuffer inBuffer = IntBuffer.allocate(1);
    IntPointer inPointer = new IntPointer(1);
    boolean matched =
        tables.match(text.begin(), false, false, inArray, start, end)
            && tables.match(end, false, false, inBuffer, start, end)
            && tables.match(end, false, false, inPointer, start, end);
    show(
        "tokens",
        matched
            + " "
            + kind(inArray[0])
            + " "
            + kind(inBuffer.get(0))
            + " "
            + kind(inPointer.get())
            + " "
            + start.pos()
            + "-"
            + end.pos());
  }

  private static void iterator() {
    Tensor two = ones(2);
    Tensor three = ones(3);
    TensorImplVector impls =
        new TensorImplVector(two.unsafeGetTensorImpl(), three.unsafeGetTensorImpl());
    TensorImplVector.Iterator it = impls.begin();
    TensorImplVector.Iterator cast = new TensorImplVector.Iterator((Pointer) it);
    TensorImpl first = cast.get();
    show(
        "iterator",
        first.numel()
            + " "
            + it.increment().get().numel()
            + " "
            + it.equals(impls.end())
            + " "
            + it.increment().equals(impls.end()));
    show("of", two.numel() + " " + three.numel());
    show("with no target", thrown(() -> new TensorImplVector.Iterator().get()));
    show(
        "its name",
        Arrays.toString(TensorImplVector.Iterator.class.getAnnotation(Name.class).value()));
  }

  private static void tag() {
    HAS_NON_WILDCARD tag = HAS_NON_WILDCARD.HasNonWildcard;
    show(
        "tag", tag.toString() + " " + tag.value + " " + Arrays.toString(HAS_NON_WILDCARD.values()));
    show("interned", HAS_NON_WILDCARD.valueOf("HasNonWildcard").intern() == tag);
    show("another name", thrown(() -> HAS_NON_WILDCARD.valueOf("Wildcard")));
  }

  private static String kind(int kind) {
    return kindToString(kind).getString();
  }
}
