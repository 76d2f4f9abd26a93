# Points the programs in ${prefix} at its own toolchain, in place of the one that they were built with.
file(RPATH_SET FILE "${prefix}/bin/sunda" NEW_RPATH "$ORIGIN/../libexec/sunda/toolchain/lib")
file(RPATH_SET FILE "${prefix}/libexec/sunda/compile-thunks" NEW_RPATH "$ORIGIN/toolchain/lib")
