import static org.bytedeco.pytorch.global.torch.*;

import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.NamedTensorMeta.HAS_NON_WILDCARD;

/** TensorImplVector.Iterator and NamedTensorMeta.HAS_NON_WILDCARD, on real tensors. */
public class TensorInternals {
  public static void main(String[] args) {
    Tensor matrix = ones(2, 3), row = zeros(4);
    TensorImplVector impls =
        new TensorImplVector(matrix.unsafeGetTensorImpl(), row.unsafeGetTensorImpl());
    for (TensorImplVector.Iterator it = impls.begin();
        !it.equals(impls.end());
        it = it.increment()) {
      System.out.println("elements " + it.get().numel());
    }
    System.out.println("default iterator is null " + new TensorImplVector.Iterator().isNull());

    HAS_NON_WILDCARD tag = HAS_NON_WILDCARD.valueOf("HasNonWildcard");
    System.out.println(
        tag + " " + tag.value + " " + (tag.intern() == HAS_NON_WILDCARD.values()[0]));
    NamedTensorMeta meta =
        new NamedTensorMeta(
            tag, new DimnameVector(Dimname.fromSymbol(Symbol.dimname("N")), Dimname.wildcard()));
    System.out.println(
        "names "
            + meta.slow_dim()
            + " "
            + meta.names().get(0).symbol().toUnqualString().getString());

    System.out.println("sums " + matrix.sum().item_float() + " " + row.sum().item_float());
  }
}
