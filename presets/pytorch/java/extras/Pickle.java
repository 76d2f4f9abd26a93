package org.bytedeco.pytorch.extras;

/** The part of Python's pickle format that checkpoints use. */
final class Pickle {
  static final int MARK = '(';
  static final int EMPTY_TUPLE = ')';
  static final int STOP = '.';
  static final int POP = '0';
  static final int POP_MARK = '1';
  static final int BINBYTES = 'B';
  static final int SHORT_BINBYTES = 'C';
  static final int BINFLOAT = 'G';
  static final int BININT = 'J';
  static final int BININT1 = 'K';
  static final int BININT2 = 'M';
  static final int NONE = 'N';
  static final int BINPERSID = 'Q';
  static final int REDUCE = 'R';
  static final int BINUNICODE = 'X';
  static final int EMPTY_LIST = ']';
  static final int APPEND = 'a';
  static final int BUILD = 'b';
  static final int GLOBAL = 'c';
  static final int APPENDS = 'e';
  static final int BINGET = 'h';
  static final int LONG_BINGET = 'j';
  static final int BINPUT = 'q';
  static final int LONG_BINPUT = 'r';
  static final int SETITEM = 's';
  static final int TUPLE = 't';
  static final int SETITEMS = 'u';
  static final int EMPTY_DICT = '}';
  static final int PROTO = 0x80;
  static final int NEWOBJ = 0x81;
  static final int TUPLE1 = 0x85;
  static final int TUPLE2 = 0x86;
  static final int TUPLE3 = 0x87;
  static final int NEWTRUE = 0x88;
  static final int NEWFALSE = 0x89;
  static final int LONG1 = 0x8a;
  static final int SHORT_BINUNICODE = 0x8c;
  static final int EMPTY_SET = 0x8f;
  static final int ADDITEMS = 0x90;
  static final int FROZENSET = 0x91;
  static final int STACK_GLOBAL = 0x93;
  static final int MEMOIZE = 0x94;
  static final int FRAME = 0x95;
  static final int BYTEARRAY8 = 0x96;

  static final String ORDERED_DICT = "collections.OrderedDict";
  static final String UNTYPED_STORAGE = "torch.storage.UntypedStorage";
  static final String TENSOR = "torch._utils._rebuild_tensor_v2";

  /** For the element types that have no storage class. */
  static final String TENSOR_WITH_DTYPE = "torch._utils._rebuild_tensor_v3";

  private Pickle() {}
}
