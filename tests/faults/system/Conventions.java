import demo.Large;
import demo.Mixed;
import demo.Point;
import demo.Quad;
import demo.Real;
import demo.Triplet;
import demo.global.api;

/** Has C call lambdas with values of every shape. */
final class Conventions {
  public static void main(String[] args) {
    System.out.println(api.viaByte(one -> new demo.Byte().a((byte) (2 * one.a()))));
    System.out.println(api.viaReal((half, real) -> new Real().a((float) (half + real.a()))));
    System.out.println(
        api.viaTriplet(
            (four, t) -> new Triplet().a((byte) four).b(t.b()).c((byte) (t.a() + t.c()))));
    System.out.println(api.viaPoint((p, q) -> new Point().a(p.a() + q.a()).b(p.b() * q.b())));
    System.out.println(
        api.viaMixed(
            (a, b, c, d, m) ->
                new Mixed().a((int) (a + m.a())).b((float) (b * c + m.b())).c(d * m.c())));
    System.out.println(
        api.viaQuad((p, q, r) -> new Quad().a(p.a() + q.a() * r.a()).d(p.d() + q.d() * r.d())));
    System.out.println(
        api.viaLarge((one, l) -> new Large().a(one + l.a()).b(l.b()).c(l.c()).d(l.d())));
    System.out.println(
        api.viaScalars(
            (a, b, c, d, e, f, g, h, i, j, k, l, m) -> {
              System.out.println(java.util.List.of(a, b, c, d, e, f, g, h, i, j, k, l, m));
              return 1.5f;
            }));
  }
}
