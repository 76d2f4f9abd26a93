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
# The link gets the folder of each DLL that the probe would need.
get_filename_component(folder "${CMAKE_ARGV4}" DIRECTORY)
if(CMAKE_ARGV4 MATCHES "link\\.json$" AND EXISTS "${folder}/dlls.txt")
  file(READ "${folder}/dlls.txt" dlls)
  foreach(dll IN LISTS dlls)
    get_filename_component(home "${dll}" DIRECTORY)
    _sunda_quote(argument "-L${home}")
    string(APPEND arguments ", ${argument}")
  endforeach()
endif()
_sunda_quote(directory "${CMAKE_CURRENT_BINARY_DIR}")
file(WRITE "${CMAKE_ARGV4}" "[{\"directory\": ${directory}, \"file\": ${file}, \"arguments\": [${arguments}]}]\n")
