import static org.bytedeco.pytorch.global.torch.*;

import java.io.IOException;
import java.util.function.Supplier;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.pytorch.*;

/** Tensor operations give what reference/operations.py gives. A slash marks another overload. */
public class Operations {
  private final Reference reference;
  private final Tensor x = Inputs.wave(1, 2, 3);
  private final Tensor y = Inputs.wave(2, 2, 3);
  private final Tensor v = Inputs.wave(3, 3);
  private final Tensor w = Inputs.wave(4, 3);
  private final Tensor cube = Inputs.wave(5, 2, 2, 2);
  private final Tensor big = y.add(scalar(2.5));
  private final Tensor square = x.t().mm(x).add(eye(3));
  private final Tensor mask = x.gt(scalar(0));
  private final Tensor m = longs(12, 7, 7, 30, 9, 9).view(2, 3);
  private final Tensor n = longs(3, 2, 7, 4, 6, 1).view(2, 3);
  private final Tensor order = longs(2, 0, 1);
  private final Tensor picks = longs(2, 0, 1, 2).view(2, 2);

  private Operations(Reference reference) {
    this.reference = reference;
  }

  public static void main(String[] args) throws IOException {
    Reference reference = new Reference(args[0], "operations");
    Operations operations = new Operations(reference);
    operations.elementwise();
    operations.inPlace();
    operations.reductions();
    operations.shapes();
    operations.indexing();
    operations.algebra();
    operations.special();
    operations.factories();
    operations.random();
    long distinct = reference.finish().stream().map(name -> name.split("/")[0]).distinct().count();
    System.out.println(distinct + " operations");
  }

  private void elementwise() {
    check("abs", () -> x.abs());
    check("absolute", () -> x.absolute());
    check("acos", () -> x.acos());
    check("arccos", () -> x.arccos());
    check("asin", () -> x.asin());
    check("arcsin", () -> x.arcsin());
    check("asinh", () -> x.asinh());
    check("arcsinh", () -> x.arcsinh());
    check("atan", () -> x.atan());
    check("arctan", () -> x.arctan());
    check("atanh", () -> x.atanh());
    check("arctanh", () -> x.arctanh());
    check("angle", () -> x.angle());
    check("ceil", () -> x.ceil());
    check("cos", () -> x.cos());
    check("cosh", () -> x.cosh());
    check("deg2rad", () -> x.deg2rad());
    check("erf", () -> x.erf());
    check("erfc", () -> x.erfc());
    check("erfinv", () -> x.erfinv());
    check("exp", () -> x.exp());
    check("exp2", () -> x.exp2());
    check("expm1", () -> x.expm1());
    check("fix", () -> x.fix());
    check("floor", () -> x.floor());
    check("frac", () -> x.frac());
    check("i0", () -> x.i0());
    check("isfinite", () -> x.isfinite());
    check("isinf", () -> x.isinf());
    check("isnan", () -> x.isnan());
    check("isneginf", () -> x.isneginf());
    check("isposinf", () -> x.isposinf());
    check("isreal", () -> x.isreal());
    check("log1p", () -> x.log1p());
    check("neg", () -> x.neg());
    check("negative", () -> x.negative());
    check("positive", () -> x.positive());
    check("rad2deg", () -> x.rad2deg());
    check("reciprocal", () -> x.reciprocal());
    check("relu", () -> x.relu());
    check("round", () -> x.round());
    check("sgn", () -> x.sgn());
    check("sigmoid", () -> x.sigmoid());
    check("sign", () -> x.sign());
    check("signbit", () -> x.signbit());
    check("sin", () -> x.sin());
    check("sinc", () -> x.sinc());
    check("sinh", () -> x.sinh());
    check("square", () -> x.square());
    check("tan", () -> x.tan());
    check("tanh", () -> x.tanh());
    check("trunc", () -> x.trunc());
    check("hardshrink", () -> x.hardshrink());
    check("nan_to_num", () -> x.nan_to_num());
    check("acosh", () -> big.acosh());
    check("arccosh", () -> big.arccosh());
    check("digamma", () -> big.digamma());
    check("lgamma", () -> big.lgamma());
    check("log", () -> big.log());
    check("log10", () -> big.log10());
    check("log2", () -> big.log2());
    check("rsqrt", () -> big.rsqrt());
    check("sqrt", () -> big.sqrt());
    check("add", () -> x.add(y));
    check("sub", () -> x.sub(y));
    check("subtract", () -> x.subtract(y));
    check("mul", () -> x.mul(y));
    check("multiply", () -> x.multiply(y));
    check("div", () -> x.div(y));
    check("divide", () -> x.divide(y));
    check("true_divide", () -> x.true_divide(y));
    check("floor_divide", () -> x.floor_divide(y));
    check("fmod", () -> x.fmod(y));
    check("remainder", () -> x.remainder(y));
    check("atan2", () -> x.atan2(y));
    check("arctan2", () -> x.arctan2(y));
    check("copysign", () -> x.copysign(y));
    check("fmax", () -> x.fmax(y));
    check("fmin", () -> x.fmin(y));
    check("maximum", () -> x.maximum(y));
    check("minimum", () -> x.minimum(y));
    check("hypot", () -> x.hypot(y));
    check("heaviside", () -> x.heaviside(y));
    check("logaddexp", () -> x.logaddexp(y));
    check("logaddexp2", () -> x.logaddexp2(y));
    check("nextafter", () -> x.nextafter(y));
    check("eq", () -> x.eq(y));
    check("ne", () -> x.ne(y));
    check("not_equal", () -> mask.not_equal(y));
    check("ge", () -> x.ge(y));
    check("greater_equal", () -> x.greater_equal(y));
    check("gt", () -> x.gt(y));
    check("greater", () -> x.greater(y));
    check("le", () -> x.le(y));
    check("less_equal", () -> x.less_equal(y));
    check("lt", () -> x.lt(y));
    check("less", () -> x.less(y));
    check("isclose", () -> x.isclose(y));
    check("pow", () -> big.pow(big));
    check("float_power", () -> big.float_power(big));
    check("xlogy", () -> big.xlogy(big));
    check("igamma", () -> big.igamma(big));
    check("igammac", () -> big.igammac(big));
    check("gcd", () -> m.gcd(n));
    check("lcm", () -> m.lcm(n));
    check("bitwise_and", () -> m.bitwise_and(n));
    check("bitwise_or", () -> m.bitwise_or(n));
    check("bitwise_xor", () -> m.bitwise_xor(n));
    check("bitwise_left_shift", () -> m.bitwise_left_shift(n));
    check("bitwise_right_shift", () -> m.bitwise_right_shift(n));
    check("logical_and", () -> mask.logical_and(y));
    check("logical_or", () -> mask.logical_or(y));
    check("logical_xor", () -> mask.logical_xor(y));
    check("bitwise_not", () -> m.bitwise_not());
    check("logical_not", () -> mask.logical_not());
    check("ldexp", () -> x.ldexp(n));
    check("add/alpha", () -> x.add(y, scalar(2)));
    check("mul/scalar", () -> x.mul(scalar(2.5)));
    check("div/floor", () -> m.div(n, new StringViewOptional(new BytePointer("floor"))));
    check("round/decimals", () -> x.round(1));
    check(
        "clamp", () -> x.clamp(new ScalarOptional(scalar(-0.5)), new ScalarOptional(scalar(0.25))));
    check("clamp/null", () -> x.clamp(new ScalarOptional(scalar(0.25)), null));
    check("clip", () -> x.clip(new ScalarOptional(scalar(0.1))));
    check("clamp_max", () -> x.clamp_max(scalar(0.2)));
    check("clamp_min", () -> x.clamp_min(y));
    check("lerp", () -> x.lerp(y, scalar(0.25)));
    check("addcmul", () -> x.addcmul(y, big));
    check("addcdiv", () -> x.addcdiv(y, big));
    check("logit", () -> x.logit(new DoubleOptional(0.1)));
    check("polygamma", () -> big.polygamma(1));
    check("mvlgamma", () -> big.mvlgamma(2));
    check("where", () -> x.where(mask, y));
    check("frexp", () -> x.frexp().get1());
    check("not", () -> mask.not());
    check("subtract/unary", () -> x.subtract());
  }

  private void inPlace() {
    check("abs_", () -> x.clone().abs_());
    check("acos_", () -> x.clone().acos_());
    check("asin_", () -> x.clone().asin_());
    check("atan_", () -> x.clone().atan_());
    check("ceil_", () -> x.clone().ceil_());
    check("cos_", () -> x.clone().cos_());
    check("erf_", () -> x.clone().erf_());
    check("exp_", () -> x.clone().exp_());
    check("expm1_", () -> x.clone().expm1_());
    check("floor_", () -> x.clone().floor_());
    check("frac_", () -> x.clone().frac_());
    check("log1p_", () -> x.clone().log1p_());
    check("neg_", () -> x.clone().neg_());
    check("reciprocal_", () -> x.clone().reciprocal_());
    check("relu_", () -> x.clone().relu_());
    check("round_", () -> x.clone().round_());
    check("sigmoid_", () -> x.clone().sigmoid_());
    check("sign_", () -> x.clone().sign_());
    check("sin_", () -> x.clone().sin_());
    check("square_", () -> x.clone().square_());
    check("tanh_", () -> x.clone().tanh_());
    check("trunc_", () -> x.clone().trunc_());
    check("zero_", () -> x.clone().zero_());
    check("t_", () -> x.clone().t_());
    check("tril_", () -> x.clone().tril_());
    check("triu_", () -> x.clone().triu_());
    check("add_", () -> x.clone().add_(y));
    check("sub_", () -> x.clone().sub_(y));
    check("mul_", () -> x.clone().mul_(y));
    check("div_", () -> x.clone().div_(y));
    check("copy_", () -> x.clone().copy_(y));
    check("atan2_", () -> x.clone().atan2_(y));
    check("fmod_", () -> x.clone().fmod_(y));
    check("lt_", () -> x.clone().lt_(y));
    check("fill_", () -> x.clone().fill_(scalar(3)));
    check("fill_diagonal_", () -> x.clone().fill_diagonal_(scalar(3)));
    check("masked_fill_", () -> x.clone().masked_fill_(mask, scalar(3)));
    check("clamp_min_", () -> x.clone().clamp_min_(scalar(0)));
    check("unsqueeze_", () -> x.clone().unsqueeze_(1));
    check("transpose_", () -> x.clone().transpose_(0, 1));
    check("resize_", () -> x.clone().resize_(2, 2));
    check("index_add_", () -> x.clone().index_add_(1, order, y));
    check("scatter_", () -> x.clone().scatter_(1, picks, y));
    check("add_out", () -> add_out(empty(2, 3), x, y));
  }

  private void reductions() {
    check("sum", () -> x.sum());
    check("nansum", () -> x.nansum());
    check("mean", () -> x.mean());
    check("nanmean", () -> x.nanmean());
    check("prod", () -> x.prod());
    check("max", () -> x.max());
    check("min", () -> x.min());
    check("amax", () -> x.amax());
    check("amin", () -> x.amin());
    check("argmax", () -> x.argmax());
    check("argmin", () -> x.argmin());
    check("median", () -> x.median());
    check("nanmedian", () -> x.nanmedian());
    check("std", () -> x.std());
    check("var", () -> x.var());
    check("norm", () -> x.norm());
    check("count_nonzero", () -> x.count_nonzero());
    check("cov", () -> x.cov());
    check("corrcoef", () -> x.corrcoef());
    check("msort", () -> x.msort());
    check("argsort", () -> x.argsort());
    check("diff", () -> x.diff());
    check("all", () -> mask.all());
    check("any", () -> mask.any());
    check("nonzero", () -> mask.nonzero());
    check("argwhere", () -> mask.argwhere());
    check("cumsum", () -> x.cumsum(1));
    check("cumprod", () -> x.cumprod(1));
    check("logcumsumexp", () -> x.logcumsumexp(1));
    check("logsumexp", () -> x.logsumexp(1));
    check("softmax", () -> x.softmax(1));
    check("log_softmax", () -> x.log_softmax(1));
    check("sum/dimension", () -> x.sum(1));
    check("sum/null", () -> x.sum(new long[] {0}, true, null));
    check("sum/type", () -> x.sum(new ScalarTypeOptional(ScalarType.Double)));
    check("mean/dimensions", () -> cube.mean(0, 2));
    check("std/biased", () -> x.std(false));
    check("max/indices", () -> x.max(1).get1());
    check("argmax/dimension", () -> x.argmax(new LongOptional(1), true));
    check("aminmax", () -> x.aminmax().get1());
    check("cummax", () -> x.cummax(1).get0());
    check("cummin", () -> x.cummin(1).get1());
    check("kthvalue", () -> x.kthvalue(2).get0());
    check("topk", () -> x.topk(2).get1());
    check("sort", () -> x.sort(1, true).get0());
    check("mode", () -> m.mode().get0());
    check("quantile", () -> x.quantile(0.3));
    check("nanquantile", () -> x.nanquantile(0.6));
    check("dist", () -> x.dist(y));
    check("histc", () -> x.histc(3, scalar(-1), scalar(1)));
    check("bincount", () -> order.bincount());
    check("renorm", () -> x.renorm(scalar(2), 0, scalar(0.5)));
    check("sum_to_size", () -> x.sum_to_size(1, 3));
    check("std_mean", () -> std_mean(x).get0());
    check("var_mean", () -> var_mean(x).get0());
    check("trapezoid", () -> trapezoid(x));
    check("cumulative_trapezoid", () -> cumulative_trapezoid(x));
    check("unique_consecutive", () -> unique_consecutive(m).get0());
    check("searchsorted", () -> searchsorted(v.msort(), x));
    check("bucketize", () -> bucketize(x, v.msort()));
    check("isin", () -> isin(m, n));
  }

  private void shapes() {
    check("t", () -> x.t());
    check("flatten", () -> x.flatten());
    check("ravel", () -> x.ravel());
    check("fliplr", () -> x.fliplr());
    check("flipud", () -> x.flipud());
    check("rot90", () -> x.rot90());
    check("adjoint", () -> x.adjoint());
    check("clone", () -> x.clone());
    check("detach", () -> x.detach());
    check("diag", () -> x.diag());
    check("diagonal", () -> x.diagonal());
    check("diagflat", () -> x.diagflat());
    check("diag_embed", () -> x.diag_embed());
    check("tril", () -> x.tril());
    check("triu", () -> x.triu());
    check("conj", () -> x.conj());
    check("transpose", () -> cube.transpose(0, 2));
    check("swapaxes", () -> cube.swapaxes(0, 2));
    check("swapdims", () -> cube.swapdims(0, 2));
    check("movedim", () -> cube.movedim(0, 2));
    check("moveaxis", () -> cube.moveaxis(0, 2));
    check("view", () -> x.view(3, 2));
    check("reshape", () -> x.reshape(3, 2));
    check("expand", () -> v.expand(2, 3));
    check("broadcast_to", () -> v.broadcast_to(2, 3));
    check("repeat", () -> x.repeat(2, 1));
    check("tile", () -> x.tile(1, 2));
    check("contiguous", () -> x.t().contiguous());
    check("view_as", () -> x.view_as(y.t()));
    check("reshape_as", () -> x.reshape_as(y.t()));
    check("expand_as", () -> v.expand_as(x));
    check("permute", () -> cube.permute(2, 0, 1));
    check("unsqueeze", () -> x.unsqueeze(1));
    check("squeeze", () -> x.view(1, 6).squeeze());
    check("unflatten", () -> cube.unflatten(2, 1, 2));
    check("flip", () -> x.flip(0, 1));
    check("roll", () -> x.roll(new long[] {1}, 1));
    check("repeat_interleave", () -> x.repeat_interleave(2));
    check("as_strided", () -> x.as_strided(new long[] {2, 2}, 1, 2));
    check("unfold", () -> x.unfold(1, 2, 1));
    check("narrow", () -> x.narrow(1, 1, 2));
    check("narrow_copy", () -> x.narrow_copy(1, 0, 2));
    check("select", () -> x.select(1, 2));
    check("slice", () -> x.slice(1, new LongOptional(1), new LongOptional(), 1));
    check("chunk", () -> x.chunk(2, 1).get(1));
    check("split", () -> x.split(2, 1).get(0));
    check("split_with_sizes", () -> x.split_with_sizes(new long[] {1, 2}, 1).get(1));
    check("tensor_split", () -> x.tensor_split(2).get(1));
    check("hsplit", () -> x.hsplit(3).get(2));
    check("vsplit", () -> x.vsplit(2).get(1));
    check("dsplit", () -> cube.dsplit(2).get(1));
    check("unbind", () -> x.unbind(1).get(2));
    check("to", () -> x.to(ScalarType.Half));
    check("to/bfloat16", () -> x.to(ScalarType.BFloat16));
    check("to/device", () -> m.to(new Device("cpu"), ScalarType.Byte));
    check("type_as", () -> m.type_as(x));
    check("to_sparse", () -> x.to_sparse().values());
    check("to_sparse_csr", () -> x.to_sparse_csr().crow_indices());
    check("to_dense", () -> x.to_sparse().to_dense());
    check("cat", () -> cat(new TensorVector(x, y), 1));
    check("stack", () -> stack(new TensorVector(x, y)));
    check("hstack", () -> hstack(new TensorVector(x, y)));
    check("vstack", () -> vstack(new TensorVector(x, y)));
    check("dstack", () -> dstack(new TensorVector(x, y)));
    check("column_stack", () -> column_stack(new TensorVector(v, v)));
    check("block_diag", () -> block_diag(new TensorVector(x, y)));
    check("cartesian_prod", () -> cartesian_prod(new TensorVector(order, order)));
    check("broadcast_tensors", () -> broadcast_tensors(new TensorVector(v, x)).get(0));
    check("meshgrid", () -> meshgrid(new TensorVector(v, v), "xy").get(0));
    check("atleast_3d", () -> atleast_3d(x));
    check("combinations", () -> combinations(v));
  }

  private void indexing() {
    check("get", () -> x.get(1));
    check(
        "index", () -> x.index(new TensorIndexVector(new TensorIndex("..."), new TensorIndex(1))));
    check(
        "index/none",
        () -> x.index(new TensorIndexVector(new TensorIndex(), new TensorIndex(new Slice()))));
    check("index/mask", () -> x.index(new TensorIndexVector(new TensorIndex(mask))));
    check("index_put_", () -> x.clone().index_put_(new TensorIndexVector(new TensorIndex(1)), v));
    check("index_select", () -> x.index_select(1, order));
    check("index_copy", () -> x.index_copy(1, order, y));
    check("index_add", () -> x.index_add(1, order, y));
    check("index_fill", () -> x.index_fill(1, longs(1), scalar(9)));
    check("index_reduce", () -> x.index_reduce(1, order, y, "amax"));
    check("gather", () -> x.gather(1, picks));
    check("scatter", () -> x.scatter(1, picks, y));
    check("scatter_add", () -> x.scatter_add(1, picks, y));
    check("scatter_reduce", () -> x.scatter_reduce(1, picks, y, "prod"));
    check("select_scatter", () -> x.select_scatter(v, 0, 1));
    check("slice_scatter", () -> x.slice_scatter(y));
    check("diagonal_scatter", () -> square.diagonal_scatter(v));
    check("take", () -> x.take(order));
    check("take_along_dim", () -> x.take_along_dim(picks, new LongOptional(1)));
    check("put", () -> x.put(order, v));
    check("masked_fill", () -> x.masked_fill(mask, scalar(9)));
    check("masked_scatter", () -> x.masked_scatter(mask, y));
    check("masked_select", () -> x.masked_select(mask));
    check("one_hot", () -> one_hot(order));
  }

  private void algebra() {
    check("det", () -> square.det());
    check("logdet", () -> square.logdet());
    check("inverse", () -> square.inverse());
    check("pinverse", () -> square.pinverse());
    check("trace", () -> square.trace());
    check("matrix_exp", () -> square.matrix_exp());
    check("cholesky", () -> square.cholesky());
    check("dot", () -> v.dot(w));
    check("vdot", () -> v.vdot(w));
    check("inner", () -> v.inner(w));
    check("outer", () -> v.outer(w));
    check("ger", () -> v.ger(w));
    check("kron", () -> v.kron(w));
    check("linalg_det", () -> linalg_det(square));
    check("linalg_inv", () -> linalg_inv(square));
    check("linalg_cholesky", () -> linalg_cholesky(square));
    check("linalg_eigvalsh", () -> linalg_eigvalsh(square));
    check("linalg_svdvals", () -> linalg_svdvals(square));
    check("linalg_matrix_exp", () -> linalg_matrix_exp(square));
    check("linalg_matrix_rank", () -> linalg_matrix_rank(square));
    check("linalg_matrix_norm", () -> linalg_matrix_norm(square));
    check("linalg_vector_norm", () -> linalg_vector_norm(square));
    check("linalg_norm", () -> linalg_norm(square));
    check("linalg_cond", () -> linalg_cond(square));
    check("linalg_pinv", () -> linalg_pinv(square));
    check("linalg_diagonal", () -> linalg_diagonal(square));
    check("matmul", () -> x.matmul(square));
    check("mm", () -> x.mm(square));
    check("mv", () -> x.mv(v));
    check("bmm", () -> cube.bmm(cube));
    check("addmm", () -> y.addmm(x, square));
    check("addmv", () -> v.addmv(square, w));
    check("addr", () -> square.addr(v, w));
    check("baddbmm", () -> cube.baddbmm(cube, cube));
    check("addbmm", () -> cube.get(0).addbmm(cube, cube));
    check("cross", () -> v.cross(w, new LongOptional(0)));
    check("matrix_power", () -> square.matrix_power(2));
    check("slogdet", () -> square.slogdet().get1());
    check("svd", () -> square.svd().get1());
    check("cholesky_inverse", () -> square.cholesky().cholesky_inverse());
    check("cholesky_solve", () -> square.cholesky_solve(square.cholesky()));
    check("linalg_solve", () -> linalg_solve(square, v));
    check("linalg_cross", () -> linalg_cross(v, w));
    check("linalg_vecdot", () -> linalg_vecdot(x, y));
    check("linalg_multi_dot", () -> linalg_multi_dot(new TensorVector(x, square, square)));
    check("linalg_qr", () -> linalg_qr(square).get1().abs());
    check("linalg_vander", () -> linalg_vander(v));
    check("einsum", () -> einsum("ij,kj->ik", new TensorVector(x, y)));
    check("tensordot", () -> tensordot(x, y, new long[] {1}, 1));
    check("cdist", () -> cdist(x, y));
    check("pdist", () -> pdist(square));
    check(
        "scaled_dot_product_attention",
        () -> scaled_dot_product_attention(cube, cube, cube, null, 0, true, null, false));
  }

  private void special() {
    check("special_entr", () -> special_entr(big));
    check("special_erfcx", () -> special_erfcx(big));
    check("special_expit", () -> special_expit(big));
    check("special_gammaln", () -> special_gammaln(big));
    check("special_i0e", () -> special_i0e(big));
    check("special_i1", () -> special_i1(big));
    check("special_i1e", () -> special_i1e(big));
    check("special_ndtr", () -> special_ndtr(big));
    check("special_log_ndtr", () -> special_log_ndtr(big));
    check("special_psi", () -> special_psi(big));
    check("special_bessel_j0", () -> special_bessel_j0(big));
    check("special_bessel_j1", () -> special_bessel_j1(big));
    check("special_airy_ai", () -> special_airy_ai(big));
    check("special_zeta", () -> special_zeta(big, big));
    check("special_xlog1py", () -> special_xlog1py(x, big));
    check("fft_fft", () -> view_as_real(fft_fft(x)));
    check("fft_rfft", () -> view_as_real(fft_rfft(x)));
    check("fft_fft2", () -> view_as_real(fft_fft2(x)));
    check("fft_ifft", () -> real(fft_ifft(x)));
    check("fft_irfft", () -> fft_irfft(x));
    check("fft_fftshift", () -> fft_fftshift(x));
    check("imag", () -> imag(polar(big, y)));
    check("polar", () -> real(polar(big, x)));
  }

  private void factories() {
    check("zeros", () -> zeros(2, 3));
    check("ones", () -> ones(2, 3));
    check("zeros_like", () -> zeros_like(x));
    check("ones_like", () -> ones_like(x));
    check("eye", () -> eye(4));
    check("hann_window", () -> hann_window(4));
    check("hamming_window", () -> hamming_window(4));
    check("bartlett_window", () -> bartlett_window(4));
    check("blackman_window", () -> blackman_window(4));
    check("kaiser_window", () -> kaiser_window(4));
    check("full", () -> full(new long[] {2}, scalar(1.5)));
    check("full_like", () -> full_like(x, scalar(2)));
    check("arange", () -> arange(scalar(1), scalar(7), scalar(2), new TensorOptions()));
    check("linspace", () -> linspace(scalar(0), scalar(1), 5));
    check("logspace", () -> logspace(scalar(0), scalar(1), 3));
    check("tril_indices", () -> tril_indices(3, 3));
    check("triu_indices", () -> triu_indices(2, 3));
    check("fft_fftfreq", () -> fft_fftfreq(4));
    check("scalar_tensor", () -> scalar_tensor(scalar(2.5)));
    check("new_zeros", () -> x.new_zeros(2));
    check("new_ones", () -> m.new_ones(2));
    check("new_full", () -> x.new_full(new long[] {2}, scalar(4)));
    check("torch_ones", () -> torch_ones(new long[] {2}, new TensorOptions(ScalarType.Int)));
    check("tensor", () -> tensor(1.5f, 2.5f));
  }

  private void random() {
    manual_seed(1);
    check("rand", () -> rand(2, 3));
    check("randn", () -> randn(2, 3));
    check("randint", () -> randint(10, new long[] {2, 3}));
    check("randperm", () -> randperm(6));
    check("rand_like", () -> rand_like(x));
    check("multinomial", () -> big.multinomial(2));
    check("bernoulli", () -> x.abs().bernoulli());
    check("uniform_", () -> x.clone().uniform_());
    check("normal_", () -> x.clone().normal_());
  }

  private void check(String name, Supplier<Tensor> operation) {
    reference.check(name, operation);
  }

  private static Scalar scalar(long value) {
    return new Scalar(value);
  }

  private static Scalar scalar(double value) {
    return new Scalar(value);
  }

  private static Tensor longs(long... values) {
    return Inputs.longs(values);
  }
}
