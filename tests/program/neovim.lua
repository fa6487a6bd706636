-- What a designer does to the starter pack. Neovim exits with 1 at the first thing that goes otherwise.
local function wait_for(what, is_so)
  assert(vim.wait(60000, is_so, 20), "it never happened: " .. what)
end

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000)))
  assert(answer.result, method .. " gave " .. vim.inspect(answer))
  return answer.result
end

local function edit()
  vim.cmd("edit 1-beach.ron")
  vim.cmd("setlocal fileformat=dos")
  vim.cmd([[%s/Furnish("grotto")/\/* 🦀 *\/ Furnsh(   "grotto")/]])
  wait_for("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  assert(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col) == "Furnsh", vim.inspect(found))

  local place = { line = found.lnum, character = 0 }
  local fixes = ask("codeAction", { range = { start = place, ["end"] = place }, context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(fixes[1].edit, "utf-16")
  wait_for("no diagnostic", function() return #vim.diagnostic.get(0) == 0 end)

  vim.fn.search([["\zsCrab"]])
  assert(ask("hover").contents.value:find("Shore Crab"))
  assert(vim.uri_to_fname(ask("definition")[1].uri):find("my mod/catalog.ron", 1, true))
  assert(vim.tbl_contains(vim.tbl_map(function(item) return item.label end, ask("completion")), "Crab"))
  assert(ask("documentSymbol")[1].name == "Cycles")
  vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "Lobster" }), "utf-16")
  vim.cmd("wall")
  local options = { tabSize = 4, insertSpaces = true }
  vim.lsp.util.apply_text_edits(ask("formatting", { options = options }), vim.api.nvim_get_current_buf(), "utf-16")
  vim.cmd("wall")
end

local is_well, why = xpcall(edit, debug.traceback)
if not is_well then
  io.stderr:write(why)
end
vim.cmd(is_well and "qall!" or "cquit")
