/** Sunda's runtime, under the name that JavaCPP's own jars require. */
open module org.bytedeco.javacpp {
  requires jdk.unsupported;
  requires static jdk.management;

  exports org.bytedeco.javacpp;
  exports org.bytedeco.javacpp.annotation;
  exports org.bytedeco.javacpp.chrono;
  exports org.bytedeco.javacpp.global;
  exports org.bytedeco.javacpp.indexer;
  exports org.bytedeco.javacpp.presets;
  exports org.bytedeco.javacpp.tools;
  exports org.sunda;

  // For generated code. They are no part of the API.
  exports org.sunda.internal.bridge;
  exports org.sunda.internal.call;
  exports org.sunda.internal.memory;
  exports org.sunda.internal.ownership;
  exports org.sunda.internal.upcall;
}
