local health = vim.health
local M = {}

local function check_program(command)
  if type(command) ~= "table" then
    return health.info("The server is started by a function of yours")
  end
  if vim.fn.executable(command[1]) == 0 then
    return health.error(
      ("`%s` is not on your PATH"):format(command[1]),
      "Install ownwords, or say where it is: `:help ownwords-setup`"
    )
  end
  local arguments = vim.tbl_filter(function(argument)
    return argument ~= "serve" and argument ~= "--stdio"
  end, command)
  table.insert(arguments, "--version")
  local result = vim.system(arguments, { text = true }):wait(20000)
  if result.code == 0 then
    health.ok(vim.trim(result.stdout))
  else
    health.error(("`%s` does not run"):format(command[1]), result.stderr)
  end
end

local function check_project(project)
  health.start("ownwords: " .. project.root)
  if type(project.error) == "string" then
    health.error(project.error)
  end
  if #project.library == 0 then
    health.warn("No sources", "Put what you read in a folder named `sources` beside the draft")
  elseif project.sources > 0 then
    health.ok(("Sources read: %d, in %s"):format(project.sources, table.concat(project.library, ", ")))
  else
    health.warn("No source has been read yet")
  end
  for _, problem in ipairs(project.unread) do
    health.warn(("%s: %s"):format(problem.path, problem.reason), ":OwnwordsExcludeUnread")
  end
end

function M.check()
  health.start("ownwords")
  if vim.fn.has("nvim-0.11") == 0 then
    return health.error("Neovim 0.11 or newer is needed")
  end
  check_program(vim.lsp.config.ownwords.cmd)
  local status = require("ownwords").status
  if not status then
    return health.warn("The server is not running", 'Call `vim.lsp.enable("ownwords")` and open a draft')
  end
  health.ok("The server is running")
  for _, project in ipairs(status.projects) do
    check_project(project)
  end
end

return M
