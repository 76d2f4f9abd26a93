# The parts of report.html, which each build joins with its data.
foreach(part report.html report.css report.js)
  configure_file("${part}" "${SUNDA_STAGE}/share/sunda/report/${part}" COPYONLY)
endforeach()
