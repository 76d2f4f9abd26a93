struct Port;

int open(Port** port);
double parse(const char* text, char** end);
