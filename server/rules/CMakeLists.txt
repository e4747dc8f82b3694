tessera_library(rules protocol)
file(GLOB mechanisms CONFIGURE_DEPENDS mechanisms/*.cpp)
target_sources(rules PRIVATE ${mechanisms})
