local M = {}

--- What the server last said of its work, or nil while none runs.
M.status = nil

function M.on_status(status)
  M.status = status
  vim.api.nvim_exec_autocmds("User", { pattern = "OwnwordsStatus", modeline = false })
  vim.cmd.redrawstatus()
end

--- Returns a few words for the status line, or "" in a buffer that is not checked.
function M.statusline(buffer)
  local uri = vim.uri_from_bufnr(buffer or 0)
  local project = M.status and vim.iter(M.status.projects):find(function(each)
    return vim.list_contains(each.drafts, uri)
  end)
  if not project then
    return ""
  end
  if #project.library == 0 then
    return "ownwords: no sources"
  end
  local parts = {}
  local indexing = M.status.indexing
  if type(indexing) == "table" then
    table.insert(parts, ("indexing %d/%d"):format(indexing.done, indexing.total))
  end
  local marks = M.status.marks[uri]
  table.insert(parts, marks and ("%d marked"):format(marks) or "checking")
  if #project.unread > 0 then
    table.insert(parts, ("%d unread"):format(#project.unread))
  end
  return "ownwords: " .. table.concat(parts, ", ")
end

function M.on_attach(client, buffer)
  -- A blank's best word is an inlay hint, and Neovim hides those by default.
  if vim.g.ownwords_inlay_hints ~= false then
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end
  local function add_command(name, command, title)
    vim.api.nvim_buf_create_user_command(buffer, name, function()
      client:exec_cmd({ title = title, command = command }, { bufnr = buffer })
    end, { desc = title })
  end
  add_command("OwnwordsReindex", "ownwords.reindex", "Bring the index up to date")
  add_command("OwnwordsExcludeUnread", "ownwords.excludeUnread", "Exclude the unread sources")
end

return M
