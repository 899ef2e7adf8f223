;;; ownwords.el --- Check drafts against your sources, with Eglot  -*- lexical-binding: t -*-

;;; Commentary:

;; Load this file, open a draft and run M-x eglot.

;;; Code:

(require 'eglot)

;; The modes for Markdown, LaTeX, reST, Org and HTML derive from `text-mode'.
;; Eglot runs one server in a buffer, so this takes the place of any other there.
(add-to-list 'eglot-server-programs '((text-mode typst-ts-mode) . ("ownwords" "serve")))

(provide 'ownwords)
;;; ownwords.el ends here
