import static org.bytedeco.pytorch.global.torch.*;

import org.bytedeco.pytorch.*;
import org.bytedeco.pytorch.Module;

/** Sorts images of 6 by 6 pixels into three classes. */
final class Cnn extends Module {
  private final SequentialImpl features = register_module("features", new SequentialImpl());
  private final LinearImpl head = register_module("head", new LinearImpl(36, 3));
  private final Tensor offset = register_parameter("offset", zeros(3));

  /** How many epochs it has trained for. As a buffer, it is part of a checkpoint. */
  final Tensor epochs = register_buffer("epochs", zeros(1));

  Cnn() {
    Conv2dOptions convolution = new Conv2dOptions(1, 4, Inputs.sizes(3, 3));
    convolution.padding().put(new kSame());
    convolution.stride().put(new long[] {1, 1});
    convolution.bias().put(false);
    features.push_back(new Conv2dImpl(convolution));
    features.push_back(new BatchNorm2dImpl(new BatchNormOptions(4)));
    features.push_back(new ReLUImpl());
    features.push_back(new MaxPool2dImpl(Inputs.sizes(2, 2)));
    features.push_back(new DropoutImpl(0.2));
  }

  Tensor forward(Tensor images) {
    return head.forward(features.forward(images).flatten(1, -1)).add(offset);
  }
}
