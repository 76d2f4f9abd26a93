package org.sunda.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamConstants;
import java.io.Serializable;
import java.util.function.IntSupplier;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Pointer;
import org.junit.jupiter.api.Test;

/** No address leaves or enters a process by Java's serialization. SparkTest tries Kryo. */
class SerializationTest {
  /** It travels as its value. */
  private static final class Cell extends IntPointer {
    private record Value(int value) implements Serializable {
      private Object readResolve() {
        return new Cell(value);
      }
    }

    Cell(int value) {
      super(new int[] {value});
    }

    private Object writeReplace() {
      return new Value(get());
    }
  }

  private static byte[] write(Object object) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(object);
    }
    return bytes.toByteArray();
  }

  private static Object read(byte[] bytes) throws Exception {
    return new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
  }

  @Test
  void aCapturedPointerSaysWhatToDo() {
    try (IntPointer numbers = new IntPointer(4, 5)) {
      IntSupplier task = (IntSupplier & Serializable) () -> numbers.get(1);
      String message = assertThrows(NotSerializableException.class, () -> write(task)).getMessage();
      assertTrue(message.startsWith(IntPointer.class.getName() + " cannot be"), message);
      assertTrue(message.contains("make the object where it is used"), message);
      assertEquals(5, task.getAsInt());
    }
  }

  @Test
  void aSubclassCanSendSomethingInItsPlace() throws Exception {
    try (Cell cell = new Cell(7);
        Cell copy = (Cell) read(write(cell))) {
      cell.put(8);
      assertEquals(7, copy.get());
    }
  }

  @Test
  void aStreamCannotSupplyAnAddress() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeShort(ObjectStreamConstants.STREAM_MAGIC);
    out.writeShort(ObjectStreamConstants.STREAM_VERSION);
    out.writeByte(ObjectStreamConstants.TC_OBJECT);
    out.writeByte(ObjectStreamConstants.TC_CLASSDESC);
    out.writeUTF(Pointer.class.getName());
    out.writeLong(ObjectStreamClass.lookup(Pointer.class).getSerialVersionUID());
    out.writeByte(ObjectStreamConstants.SC_SERIALIZABLE);
    out.writeShort(1);
    out.writeByte('J');
    out.writeUTF("address");
    out.writeByte(ObjectStreamConstants.TC_ENDBLOCKDATA);
    out.writeByte(ObjectStreamConstants.TC_NULL);
    out.writeLong(4096);
    assertThrows(NotSerializableException.class, () -> read(bytes.toByteArray()));
  }
}
