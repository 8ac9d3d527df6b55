# cmake -DPAGE=folder -DOUTPUT=file.cpp -P embed_page.cmake: writes page_file() of assets.hpp.

file(GLOB names RELATIVE ${PAGE} ${PAGE}/*)
set(code "#include \"viewer/assets.hpp\"\n\n")
string(APPEND code "std::optional<std::string_view> swarlife::viewer::page_file(std::string_view name) {\n")
foreach(name IN LISTS names)
  file(READ ${PAGE}/${name} content)
  string(APPEND code "  if (name == \"${name}\") return R\"page(${content})page\";\n")
endforeach()
file(WRITE ${OUTPUT} "${code}  return std::nullopt;\n}\n")
