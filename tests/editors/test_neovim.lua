-- Run by test_neovim.py, in a project whose one source holds `original`.
local plugin, original, reworded = unpack(arg)

vim.opt.runtimepath:append(plugin)
vim.cmd("filetype plugin on")
vim.lsp.enable("ownwords")

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
end

local function expect(what, condition)
  if not vim.wait(90000, condition, 20) then
    error(("Never saw %s.\n%s\n%s"):format(what, text_of(0), vim.inspect(vim.diagnostic.get(0))))
  end
end

local function expect_codes(codes)
  expect("the codes: " .. codes, function()
    return vim.iter(vim.diagnostic.get(0)):map(function(each)
      return each.code
    end):join(" ") == codes
  end)
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "mtx", false)
end

local function take_action(title)
  local taken = false
  vim.ui.select = function(items, _, on_choice)
    local choice = vim.iter(items):find(function(item)
      return item.action and vim.startswith(item.action.title, title)
    end)
    taken = taken or choice
    on_choice(choice)
  end
  press("gra")
  expect("the action " .. title, function()
    return taken
  end)
end

local function attached()
  return #vim.lsp.get_clients({ bufnr = 0 }) == 1
end

vim.cmd.edit("essay.md")
local essay = vim.api.nvim_get_current_buf()
expect("the server", attached)

-- Typing brings a mark, in the right bytes, and deleting clears it.
local opening = "நதி.\f😀 "
vim.api.nvim_buf_set_lines(0, 0, -1, false, { opening })
press("A" .. reworded .. "<Esc>")
expect_codes("paraphrased")
local mark = vim.diagnostic.get(0)[1]
assert(mark.col == #opening and mark.end_col == #opening + #reworded, vim.inspect(mark))
expect("the status line", function()
  return require("ownwords").statusline() == "ownwords: 1 marked"
end)
press("dd")
expect_codes("")

-- Hover shows the original, and CTRL-] goes to it.
press("i" .. reworded .. "<Esc>0")
expect_codes("paraphrased")
press("K")
expect("the hover", function()
  local window = vim.b.lsp_floating_preview
  return window and text_of(vim.api.nvim_win_get_buf(window)):gsub("%*", ""):find(original, 1, true)
end)
press("<C-]>")
assert(vim.fn.expand("%:t") == "ferry.txt" and vim.api.nvim_get_current_line() == original)
vim.api.nvim_set_current_buf(essay)

-- Citing clears the mark.
take_action("Cite")
expect_codes("")
assert(text_of(0):find("ferry.txt", 1, true), text_of(0))

-- An ignored match stays ignored under a new paragraph, and after a restart.
vim.api.nvim_buf_set_lines(0, 0, -1, false, { original })
expect_codes("copied")
take_action("Ignore")
expect_codes("")
vim.api.nvim_buf_set_lines(0, 0, 0, false, { "She opened the ___ and walked into the room.", "" })
expect_codes("blank")
vim.lsp.get_clients()[1]:stop()
expect("the server's end", function()
  return #vim.lsp.get_clients() == 0
end)
expect_codes("")
vim.cmd("write | edit")
expect_codes("blank")

-- A blank has a hint, and its word is a code action away.
expect("the hint", function()
  return #vim.lsp.inlay_hint.get({ bufnr = 0 }) == 1
end)
local word = vim.lsp.inlay_hint.get({ bufnr = 0 })[1].inlay_hint.label
press("gg0f_")
take_action("Fill in")
expect_codes("")
assert(vim.startswith(text_of(0), "She opened the " .. word .. " and"), text_of(0))

-- A new buffer is checked once it has a name.
vim.cmd("enew | set filetype=markdown")
press("i" .. reworded .. "<Esc>")
assert(not attached())
vim.cmd("write notes.md")
expect_codes("paraphrased")

vim.cmd("checkhealth ownwords")
expect("the health report", function()
  return text_of(0):find("Sources read: 1")
end)
assert(not text_of(0):find("ERROR") and not text_of(0):find("WARNING"), text_of(0))
vim.cmd("help ownwords-setup")

io.stdout:write("finished")
