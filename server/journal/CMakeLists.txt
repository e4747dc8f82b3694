pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET GLOBAL sqlite3)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET GLOBAL libpq)
tessera_library(journal protocol PkgConfig::sqlite PkgConfig::libpq)
