# cmake -P SundaRecord.cmake -- DATABASE COMMAND...
# Stands in for a probe's compiler or linker: it writes the command as a compilation database, and does not run it.

function(_sunda_quote result text)
  string(REPLACE "\\" "\\\\" text "${text}")
  string(REPLACE "\"" "\\\"" text "${text}")
  set(${result} "\"${text}\"" PARENT_SCOPE)
endfunction()

set(arguments "")
set(separator "")
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE 5 ${last})
  _sunda_quote(argument "${CMAKE_ARGV${index}}")
  string(APPEND arguments "${separator}${argument}")
  set(separator ", ")
  # The source comes last when it is compiled, and its object is all that the link has of it.
  if(CMAKE_ARGV${index} MATCHES "sunda-probe\\.c(pp)?(\\.o|\\.obj)?$")
    set(file "${argument}")
  endif()
endforeach()
_sunda_quote(directory "${CMAKE_CURRENT_BINARY_DIR}")
file(WRITE "${CMAKE_ARGV4}" "[{\"directory\": ${directory}, \"file\": ${file}, \"arguments\": [${arguments}]}]\n")
