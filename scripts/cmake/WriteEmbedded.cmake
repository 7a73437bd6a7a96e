# Writes the Lua files named in the file LIST, relative to ROOT, into the C file OUTPUT.
# They are arrays of bytes because MSVC limits the length of a string literal.

file(READ ${LIST} files)
string(REPEAT "[0-9a-f]" 32 one_row)

set(arrays "")
set(entries "")
set(index 0)
foreach(file IN LISTS files)
  string(REGEX REPLACE "(/init)?\\.lua$" "" name ${file})
  string(REPLACE "/" "." name ${name})

  file(READ ${ROOT}/${file} bytes HEX)
  string(REGEX REPLACE "(${one_row})" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")

  string(APPEND arrays "static const unsigned char text_${index}[] = {\n${bytes}0};\n\n")
  string(APPEND entries "    {\"${name}\", text_${index}, sizeof text_${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()

file(WRITE ${OUTPUT}
  "/* Generated from lua/gambeson by WriteEmbedded.cmake. */\n#include \"embedded.h\"\n\n${arrays}"
  "const gmbl_embedded_file gmbl_embedded_files[] = {\n${entries}    {0, 0, 0},\n};\n")
