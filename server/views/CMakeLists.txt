tessera_library(views rules aids)
