-- Neovim reads this file for `vim.lsp.enable("ownwords")`.
---@type vim.lsp.Config
return {
  cmd = { "ownwords", "serve" },
  filetypes = {
    "markdown", "pandoc", "quarto", "rmd", "tex", "plaintex", "typst", "rst", "org", "html", "text",
  },
  -- The server finds each draft's settings itself, so that one server does for all projects.
  -- The root only says which project an unnamed buffer belongs to.
  root_dir = function(buffer, on_dir)
    on_dir(vim.fs.root(buffer, { "ownwords.toml", ".git" }) or vim.fn.getcwd())
  end,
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
