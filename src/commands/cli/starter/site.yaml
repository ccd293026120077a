# Every key is optional.
title: My Training Archive
description: Courses, lecture notes and example programs.
language: en

# Where the site will be served. The sitemap and the feed need it.
# `coursebook deploy` works it out for a repository on GitHub.
# base_url: https://example.github.io/archive/

# license: CC-BY-4.0
# repository: https://github.com/example/archive

# Every .bib file under content/ is read. Name more files or folders here.
# bibliography: [references]
# citation_style: apa

# Files that are never published.
# exclude: ["**/solutions/**"]

# What `coursebook check --compile` runs on each program that a lesson includes.
compile:
  cu: [nvcc, -c, "{file}"]
