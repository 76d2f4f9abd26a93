int linkedOnWindows() { return 8; }
