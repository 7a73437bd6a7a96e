local entry = require("gambeson.api.entry")
local field, func, method, writable = entry.field, entry.func, entry.method, entry.writable

-- An entry starts with its whole signature on one line, which the formatter would split.
-- stylua: ignore start

---@type gambeson.api.Topic
return {
  title = "The REPL in a game",
  module = "gambeson.repl",
  sections = {
    {
      name = "repl",
      title = "gambeson.repl",
      role = "module",
      class = "ReplModule",
      doc = [[What `require "gambeson.repl"` returns: [the REPL](repl.md) without a terminal, for a game's console.
        It is for developers, and is no sandbox.]],
      entries = { func("new", { "options?: ReplOptions" }, { "console: Repl" }, "Makes a console.") },
    },
    {
      name = "repl_options",
      title = "Options of repl.new",
      role = "options",
      class = "ReplOptions",
      doc = "What the console works on, and how it reaches the outside.",
      entries = {
        field("world", "World", "What `world` means at the prompt; otherwise that global, or a new world."),
        field("env", "table", "The globals of what is typed; otherwise `_G`."),
        field("write", "fun(text: string, is_error: boolean)", [[
          Gets all output, `print`'s too, without a last newline. Otherwise it goes to stdout and stderr.]]),
        field("color", "boolean", "Whether to use ANSI colours.", false),
        field("error_color", "boolean", "The same for errors; otherwise as `color`."),
        field("width", "integer", "The columns to fit.", 80),
        field("watch", "boolean", "Whether edited mods and sheets are reloaded before each line.", false),
        field("use_packs", "boolean", "Whether to load each pack whose names are still free.", false),
        field("new_world", "fun(): World", "Makes the world for `.reset`, which is refused without it."),
        field("write_file", "fun(path: string, bytes: string): boolean?, string?", [[
          Writes for `.save`, and returns true, or nil and a message.]]),
        field("remember", "fun(input: string)", [[
          Gets each command or whole statement before it runs or is dropped, for the host's history.]]),
        field("xpcall", "function", "Runs each line in place of `xpcall`, so that a host can interrupt it."),
      },
    },
    {
      name = "console",
      title = "Repl",
      role = "class",
      class = "Repl",
      doc = "A console: the host feeds it lines, and shows what it writes.",
      entries = {
        field("done", "boolean", "True after `.quit`."),
        writable("width", "integer", "The columns to fit."),
        writable("trace", "boolean", "Whether hits are explained, as `.trace` sets it.", true),
        method("feed", { "input: string" }, { "ok: boolean" }, [[
          Takes one line or several, and writes what comes of them. It never raises: false means that a line failed.
        ]]),
        method("prompt", {}, { "prompt: string" }, [["> ", or ">> " in an unfinished statement.]]),
        method("complete", { "line: string" }, { "completed?: string", "candidates: string[]", "listing?: string" }, [[
          What Tab does to the line up to the cursor: a longer line if there is one, the candidates, and those in
          columns if the user must choose.]]),
        method("cancel", {}, {}, "Drops an unfinished statement."),
        method("finish", {}, { "ok: boolean" }, "Ends the input. An unfinished statement is then an error."),
        method("greet", {}, {}, "Writes the banner."),
      },
    },
  },
}
