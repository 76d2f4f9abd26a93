#pragma once

enum Modes { BINARY = 1, OTSU = 8 };
inline int mode(int type) { return type; }
