# cmake -DPAGE=folder -DOUTPUT=file.cpp -P embed_page.cmake: writes page_file() of assets.hpp.

file(GLOB names RELATIVE ${PAGE} ${PAGE}/*)
set(code "#include \"viewer/assets.hpp\"\n\n")
string(APPEND code "std::optional<std::string_view> swarlife::viewer::page_file(std::string_view name) {\n")
string(APPEND code "  struct File {\n    std::string_view name;\n    std::string_view content;\n  };\n")
string(APPEND code "  static constexpr File files[]{\n")
foreach(name IN LISTS names)
  file(READ ${PAGE}/${name} content)
  string(APPEND code "    {\"${name}\", R\"page(${content})page\"},\n")
endforeach()
string(APPEND code "  };\n  for (const File& file : files) {\n    if (file.name == name) return file.content;\n  }\n")
file(WRITE ${OUTPUT} "${code}  return std::nullopt;\n}\n")
