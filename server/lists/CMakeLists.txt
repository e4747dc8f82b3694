find_library(LIBCSV csv REQUIRED)
find_package(Iconv REQUIRED)
tessera_library(lists protocol ${LIBCSV} Iconv::Iconv)
