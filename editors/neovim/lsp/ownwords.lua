-- Neovim reads this file for `vim.lsp.enable("ownwords")`.
---@type vim.lsp.Config
return {
  cmd = { "ownwords", "serve" },
  filetypes = {
    "markdown", "pandoc", "quarto", "rmd", "tex", "plaintex", "typst", "rst", "org", "html", "text",
  },
  root_dir = function(buffer, on_dir)
    local function attach()
      on_dir(vim.fs.root(buffer, { "ownwords.toml", ".git" }) or vim.fn.getcwd())
    end
    -- Neovim shows no diagnostics in a buffer without a name, and opens a new one for each lot.
    if vim.api.nvim_buf_get_name(buffer) ~= "" then
      return attach()
    end
    -- A buffer's own autocommands are dropped when its first write names it.
    vim.api.nvim_create_autocmd({ "BufFilePost", "BufWritePost" }, {
      callback = function(event)
        if event.buf == buffer then
          attach()
        end
        return event.buf == buffer or not vim.api.nvim_buf_is_valid(buffer)
      end,
    })
  end,
  -- The server finds each draft's settings itself, so one does for all projects.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
  init_options = { status = true },
  -- The server merges quick edits itself.
  flags = { debounce_text_changes = 0 },
  handlers = {
    ["ownwords/status"] = function(_, status)
      require("ownwords").on_status(status)
    end,
  },
  on_attach = function(client, buffer)
    require("ownwords").on_attach(client, buffer)
  end,
  on_exit = function()
    vim.schedule(function()
      require("ownwords").on_status(nil)
    end)
  end,
}
