# Bundles the browser client into a C++ source. Its packages go in the build tree, without the lint tools.
find_program(NODE NAMES node nodejs REQUIRED)
find_program(NPM npm REQUIRED)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(work ${CMAKE_CURRENT_BINARY_DIR})
set(manifests ${here}/package.json ${here}/package-lock.json)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/* public/*)

add_custom_command(
  OUTPUT ${work}/packages.stamp
  COMMAND ${CMAKE_COMMAND} -E copy ${manifests} ${work}
  COMMAND ${NPM} ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch ${work}/packages.stamp
  DEPENDS ${manifests}
  COMMENT "Installing the browser client's packages"
  VERBATIM)

add_custom_command(
  OUTPUT ${work}/assets.cpp
  COMMAND ${NODE} node_modules/esbuild/bin/esbuild ${here}/embed.ts --format=esm --log-level=warning
          --outfile=embed.mjs
  COMMAND ${NODE} embed.mjs ${here} ${work}/assets.cpp
  DEPENDS ${work}/packages.stamp ${here}/embed.ts ${here}/tsconfig.json ${page_sources}
  COMMENT "Bundling the browser client"
  VERBATIM)

add_library(web STATIC ${work}/assets.cpp)
target_compile_options(web PRIVATE -Wno-overlength-strings)
