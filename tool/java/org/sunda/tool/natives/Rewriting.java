package org.sunda.tool.natives;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_NATIVE;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_Throwable;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.AccessFlags;
import java.lang.classfile.Annotation;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.ConstantValueAttribute;
import java.lang.classfile.attribute.RuntimeVisibleAnnotationsAttribute;
import java.lang.classfile.attribute.RuntimeVisibleParameterAnnotationsAttribute;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sunda.internal.platform.Rewritten;

/**
 * Has the native methods of a class call the generated ones in its class of bodies. The names are
 * those of {@code compiler/plan/natives/bodies.cpp}. {@code native int tax(int pence)} becomes:
 *
 * <pre>
 * int tax(int pence) { return Ledger$Bodies$.tax$(this, pence); }
 * </pre>
 */
public final class Rewriting implements ClassTransform {
  public static final String BODIES = "$Bodies$";

  private static final String LOAD = "load$$$";
  private static final ClassDesc RUNTIME = ClassDesc.of("org.sunda.internal.call.NativeMethods");

  private final ClassDesc owner;
  private final ClassDesc bodies;
  private final Set<String> signatures = new HashSet<>();
  private final String anchor;
  private boolean needsLoading;

  /** {@code bodies} is null for a class that only has to know its library. */
  Rewriting(ClassModel owner, ClassModel bodies, String anchor) {
    this.owner = owner.thisClass().asSymbol();
    this.bodies = bodies == null ? null : bodies.thisClass().asSymbol();
    this.anchor = anchor;
    for (MethodModel each : bodies == null ? List.<MethodModel>of() : bodies.methods()) {
      signatures.add(each.methodName().stringValue() + each.methodType().stringValue());
    }
    needsLoading = bodies != null;
  }

  /** Whether a program might give the class to {@code Loader.load}. */
  static boolean mayLoad(ClassModel model) {
    for (PoolEntry entry : model.constantPool()) {
      if (entry instanceof Utf8Entry text && text.stringValue().contains("org/bytedeco/javacpp/")) {
        return !model.flags().has(AccessFlag.INTERFACE);
      }
    }
    return false;
  }

  @Override
  public void accept(ClassBuilder builder, ClassElement element) {
    if (!(element instanceof MethodModel method)) {
      builder.with(element);
    } else if (needsLoading && method.methodName().equalsString(CLASS_INIT_NAME)) {
      needsLoading = false;
      builder.transformMethod(
          method,
          (changed, part) -> {
            if (part instanceof CodeModel old) {
              changed.withCode(code -> load(code).transform(old, CodeTransform.ACCEPT_ALL));
            } else {
              changed.with(part);
            }
          });
    } else if (method.flags().has(AccessFlag.NATIVE)
        && signatures.contains(bodyNameOf(method) + bodyTypeOf(method).descriptorString())) {
      builder.transformMethod(
          method,
          withFlags(method.flags().flagsMask() & ~ACC_NATIVE)
              .andThen(
                  MethodTransform.endHandler(end -> end.withCode(code -> forward(method, code)))));
    } else {
      builder.with(method);
    }
  }

  @Override
  public void atEnd(ClassBuilder builder) {
    if (needsLoading) {
      builder.withMethodBody(CLASS_INIT_NAME, MTD_void, ACC_STATIC, code -> load(code).return_());
    }
    builder.withField(
        Rewritten.FIELD,
        CD_String,
        field ->
            field
                .withFlags(ACC_PRIVATE | ACC_STATIC | ACC_FINAL | ACC_SYNTHETIC)
                .with(ConstantValueAttribute.of(anchor)));
  }

  private CodeBuilder load(CodeBuilder code) {
    return code.invokestatic(bodies, LOAD, MTD_void);
  }

  private static MethodTransform withFlags(int flags) {
    return (builder, part) -> {
      if (part instanceof AccessFlags) {
        builder.withFlags(flags);
      } else if (!(part instanceof CodeModel)) {
        builder.with(part);
      }
    };
  }

  private static boolean isStatic(MethodModel method) {
    return method.flags().has(AccessFlag.STATIC);
  }

  private static String bodyNameOf(MethodModel method) {
    return method.methodName().stringValue() + (isStatic(method) ? "$$" : "$");
  }

  private MethodTypeDesc bodyTypeOf(MethodModel method) {
    MethodTypeDesc type = method.methodTypeSymbol();
    return isStatic(method) ? type : type.insertParameterTypes(0, owner);
  }

  private void forward(MethodModel method, CodeBuilder code) {
    MethodTypeDesc type = bodyTypeOf(method);
    Label start = code.newBoundLabel();
    int slot = 0;
    for (ClassDesc parameter : type.parameterList()) {
      code.loadLocal(TypeKind.from(parameter), slot);
      slot += TypeKind.from(parameter).slotSize();
    }
    code.invokestatic(bodies, bodyNameOf(method), type);
    for (int i = 0; i < type.parameterCount(); i++) {
      if (mayReturnArgument(method, i)) {
        code.aload(code.parameterSlot(i))
            .invokestatic(RUNTIME, "orArgument", MethodTypeDesc.of(CD_Object, CD_Object, CD_Object))
            .checkcast(type.returnType());
      }
    }
    code.return_(TypeKind.from(type.returnType()));
    method
        .findAttribute(Attributes.exceptions())
        .flatMap(declared -> declared.exceptions().stream().findFirst())
        .ifPresent(first -> throwAs(first.asSymbol(), start, code));
  }

  /** As in JavaCPP, a C++ exception becomes the first that the method declares. */
  private static void throwAs(ClassDesc exception, Label start, CodeBuilder code) {
    ClassDesc caught = ClassDesc.of("org.sunda.NativeException");
    Label handler = code.newBoundLabel();
    code.exceptionCatch(start, handler, handler, caught)
        .loadConstant(exception)
        .invokestatic(RUNTIME, "asDeclared", MethodTypeDesc.of(CD_Throwable, caught, CD_Class))
        .athrow();
  }

  /** A static method gives back an argument that is declared like its result, and is at it. */
  private static boolean mayReturnArgument(MethodModel method, int index) {
    MethodTypeDesc type = method.methodTypeSymbol();
    if (!isStatic(method)
        || !type.returnType().equals(type.parameterType(index))
        || !type.returnType().isClassOrInterface()) {
      return false;
    }
    List<Annotation> own =
        method
            .findAttribute(Attributes.runtimeVisibleAnnotations())
            .map(RuntimeVisibleAnnotationsAttribute::annotations)
            .orElse(List.of());
    return method
        .findAttribute(Attributes.runtimeVisibleParameterAnnotations())
        .map(RuntimeVisibleParameterAnnotationsAttribute::parameterAnnotations)
        .map(all -> all.get(index))
        .orElse(List.of())
        .equals(own);
  }

  /** Returns the class as it was before a build rewrote it, if one did. */
  public static byte[] undone(byte[] bytes) {
    ClassModel model = ClassFile.of().parse(bytes);
    if (model.fields().stream().noneMatch(Rewriting::isMark)) {
      return bytes;
    }
    return ClassFiles.formatFor(Map.of()).transformClass(model, Rewriting::undo);
  }

  private static boolean isMark(Object element) {
    return element instanceof FieldModel field && field.fieldName().equalsString(Rewritten.FIELD);
  }

  private static boolean callsBody(Object element) {
    return element instanceof InvokeInstruction call
        && call.owner().asInternalName().endsWith(BODIES);
  }

  private static void undo(ClassBuilder builder, ClassElement element) {
    if (element instanceof MethodModel method
        && method.code().stream()
            .flatMap(CodeModel::elementStream)
            .anyMatch(Rewriting::callsBody)) {
      CodeTransform withoutLoading =
          (code, part) -> {
            if (!callsBody(part)) {
              code.with(part);
            }
          };
      builder.transformMethod(
          method,
          method.methodName().equalsString(CLASS_INIT_NAME)
              ? MethodTransform.transformingCode(withoutLoading)
              : withFlags(method.flags().flagsMask() | ACC_NATIVE));
    } else if (!isMark(element)) {
      builder.with(element);
    }
  }
}
