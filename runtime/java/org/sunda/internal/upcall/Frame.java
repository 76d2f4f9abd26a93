package org.sunda.internal.upcall;

import java.lang.invoke.VarHandle;
import org.bytedeco.javacpp.BytePointer;
import org.sunda.internal.call.Lendable;
import org.sunda.internal.memory.Memory;
import org.sunda.internal.ownership.Owner;
import org.sunda.internal.protocol.FrameStruct;

/** One call from C++: a {@link FrameStruct}. */
public final class Frame implements Owner.Guard {
  private final Dispatcher dispatcher;
  private final Object target;
  private final long address;
  private final long structBytes;
  private Owner lifetime;
  private boolean hasReturned;
  // The newest of the arguments that are Java's own objects.
  private Loan returning;

  /** The life of one argument, which {@code retainReference()} extends. */
  private final class Loan implements Owner.Loan {
    final Owner record = Owner.guarded(null, this);
    Owner lender;
    Loan previous;
    boolean isLenders;

    /** Until now C++ vouched for the object, even if Java had closed it. */
    void passToLender() {
      if (lender.isLive() || record.referenceCount() <= 0) {
        record.borrowFrom(lender);
        isLenders = true;
        // The callback may have given it to a thread, which must not see the return before this.
        VarHandle.releaseFence();
      }
      lender = null;
      previous = null;
    }

    @Override
    public String whyInvalid() {
      if (!hasReturned) {
        return null;
      }
      VarHandle.acquireFence();
      return !isLenders && record.referenceCount() <= 0
          ? "was lent to a callback that has returned. Copy it in the callback, or call"
              + " retainReference() there if C++ keeps it alive"
          : null;
    }
  }

  /** {@code structBytes} is the size of the struct that a C function pointer returns, if any. */
  Frame(Dispatcher dispatcher, Object target, long address, long structBytes) {
    this.dispatcher = dispatcher;
    this.target = target;
    this.address = address;
    this.structBytes = structBytes;
  }

  Object target() {
    return target;
  }

  public long word(int index) {
    return Memory.getLong(FrameStruct.arguments(address) + (long) index * Long.BYTES);
  }

  /** Returns the address of the caller's {@code sunda::Returned}. */
  public long result() {
    return FrameStruct.result(address);
  }

  /** Copies the struct that a C function pointer returns. */
  public void returnStruct(long source) {
    Memory.copy(source, result(), structBytes);
  }

  /** Returns the source for arguments that may be temporaries of the caller's. */
  public Owner lifetime() {
    if (lifetime == null) {
      lifetime = Owner.guarded(null, this);
    }
    return lifetime;
  }

  /**
   * Returns the source for one argument that only the library's manual can say outlasts the call.
   */
  public Owner loan() {
    return new Loan().record;
  }

  /** Like {@link #lifetime()}, but an object that Java owns lasts as long as its record. */
  public Owner lifetime(long object) {
    Owner lender = Lendable.recordAt(object);
    return lender == null ? lifetime() : loanFrom(lender);
  }

  /** The same for {@link #loan()}. */
  public Owner loan(long object) {
    Owner lender = Lendable.recordAt(object);
    return lender == null ? loan() : loanFrom(lender);
  }

  private Owner loanFrom(Owner lender) {
    Loan loan = new Loan();
    loan.lender = lender;
    loan.previous = returning;
    returning = loan;
    return loan.record;
  }

  @Override
  public String whyInvalid() {
    return hasReturned ? "was lent to a callback that has returned. Copy it in the callback" : null;
  }

  /** Keeps a result that C++ gets the address of. */
  public void keep(Object result) {
    dispatcher.results().keep(target, result);
  }

  /** Like {@link #keep}, for an object by pointer, which C++ is the most likely to store. */
  public void keepObject(Object result) {
    dispatcher.results().keepObject(target, result);
  }

  /** Like {@link #keep}, for a C string. Returns what to give C++ in its place. */
  public BytePointer keepText(BytePointer result) {
    return dispatcher.results().keepText(target, result);
  }

  void end() {
    while (returning != null) {
      Loan loan = returning;
      returning = loan.previous;
      loan.passToLender();
    }
    hasReturned = true;
  }
}
