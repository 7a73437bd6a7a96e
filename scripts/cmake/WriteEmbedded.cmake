# Writes the Lua files of the folder ROOT into the C file OUTPUT.
# They are arrays of bytes because MSVC limits the length of a string literal.

# With GMB_OMIT_TOOLS, each of these modules only says that it was left out.
set(tools "^gambeson\\.(api|balance|check|facts|repl)($|\\.)")
string(HEX "error(... .. ' is left out of this build of Gambeson: build it with GAMBESON_TOOLS on, \
or without GMB_OMIT_TOOLS', 0)" refusal)

file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/gambeson/*.lua)
list(FILTER files EXCLUDE REGEX "\\.d\\.lua$")
string(REPEAT "[0-9a-f]" 32 one_row)

# Sets `result` to the definition of the array `name`, which holds the bytes and a zero.
function(define_array name hex result)
  string(REGEX REPLACE "(${one_row})" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
  set(${result} "static const unsigned char ${name}[] = {\n${bytes}0};\n" PARENT_SCOPE)
endfunction()

define_array(left_out_text ${refusal} array)
set(arrays "#ifdef GMB_OMIT_TOOLS\n${array}#endif\n\n")
set(entries "")
set(index 0)
foreach(file IN LISTS files)
  string(REGEX REPLACE "(/init)?\\.lua$" "" name ${file})
  string(REPLACE "/" "." name ${name})

  file(READ ${ROOT}/${file} bytes HEX)
  define_array(text_${index} "${bytes}" array)
  if(name MATCHES ${tools})
    set(array "#ifdef GMB_OMIT_TOOLS\n#define text_${index} left_out_text\n#else\n${array}#endif\n")
  endif()

  string(APPEND arrays "${array}\n")
  string(APPEND entries "    {\"${name}\", text_${index}, sizeof text_${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()

file(WRITE ${OUTPUT}
  "/* Generated from lua/gambeson by WriteEmbedded.cmake. */\n#include \"embedded.h\"\n\n${arrays}"
  "const gmbl_embedded_file gmbl_embedded_files[] = {\n${entries}    {0, 0, 0},\n};\n")
