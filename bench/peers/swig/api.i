%module(directors="1") Api

%{
#include "api.hpp"
%}

%pragma(java) jniclasscode=%{
  static { System.loadLibrary("swig"); }
%}

%include <arrays_java.i>
%include <std_string.i>
%include <std_vector.i>

%apply double[] { const double* values };
%template(DoubleVector) std::vector<double>;
%feature("director") api::Walker;

%include "api.hpp"
