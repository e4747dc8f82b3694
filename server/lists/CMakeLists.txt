tessera_optimise_only(-O1)
find_library(LIBCSV csv REQUIRED)
tessera_library(lists protocol ${LIBCSV})
