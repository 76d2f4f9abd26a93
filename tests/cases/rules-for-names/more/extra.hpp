#pragma once

inline int fromAnotherFolder() { return 12; }
