# All that the theme says. To translate it, or to change a word, put a words.yaml in your own theme's folder:
# it needs only the words that differ. {n} and its like stand for what is filled in.

site:
  title: Training archive
  skip: Skip to content
  menu: Sections
  breadcrumbs: Breadcrumbs
  theme: Dark colours
  feed: Feed
  calendar: Calendar
  repository: Source
  license: Licence
  empty: Nothing is here yet.
  not_found: Page not found
  not_found_text: There is no page at this address. It may have moved, so try the search, or start from the home page.
  redirect: "This address leads to:"
  previous: Previous
  next: Next
  pager: Previous and next
  et_al: et al.

section:
  home: Home
  courses: Courses
  years: Years
  records: Bibliography
  people: People
  topics: Topics
  api: Code index
  paths: Paths

heading:
  timeline: Runs by year
  all_courses: All courses
  pages: Pages
  all_pages: All pages
  totals: The archive in numbers
  coming: Coming up
  runs: Taught
  # Without scripts, a page cannot tell which runs are over.
  dates: Dates
  latest_dates: Latest dates
  teaching: Teaching
  reading: Reading
  works: Works
  lessons: Lessons
  editions: Editions
  changes: Changes
  files: Files
  exercises: Exercises
  references: References
  cited: Cited in the lessons
  cited_by: Cited in
  used_by: Used in
  api: Functions and directives used here
  abstract: Abstract
  cite: Cite this
  featured: Featured
  paths: Learning paths

one:
  files: "{n} file"
  courses: "{n} course"
  lessons: "{n} lesson"
  sources: "{n} source file"
  records: "{n} record"
  people: "{n} person"
  api: "{n} API name"
  runs: "{n} run"
  teaching: "{n} teaching event"
  reading: "{n} work to read"
  lines: "{n} line"
  slides: "{n} slide"
  pages: "{n} page"
  uses: "used in {n} lesson or file"
  editions: "{n} edition"
  exercises: "{n} exercise"
  days: "{n} day"
  instructors: "{n} instructor"
  participants: "{n} participant"
  steps: "{n} step"
  added: "{n} new"
  changed: "{n} changed"

many:
  files: "{n} files"
  courses: "{n} courses"
  lessons: "{n} lessons"
  sources: "{n} source files"
  records: "{n} records"
  people: "{n} people"
  api: "{n} API names"
  runs: "{n} runs"
  teaching: "{n} teaching events"
  reading: "{n} works to read"
  lines: "{n} lines"
  slides: "{n} slides"
  pages: "{n} pages"
  uses: "used in {n} lessons and files"
  editions: "{n} editions"
  exercises: "{n} exercises"
  days: "{n} days"
  instructors: "{n} instructors"
  participants: "{n} participants"
  steps: "{n} steps"
  added: "{n} new"
  changed: "{n} changed"

course:
  contents: Course contents
  start: Start the course
  cite: Cite this course
  bundle: Download the exercises
  fetch: On a login node
  too_large: "Files that are too large for this download: {n}. Fetch them from their folders."
  exercise: Exercise
  leftovers: Further material
  level: Level
  no_level: More courses
  prerequisites: Prerequisites
  sequels: Take next
  earlier: "{n} before…"
  later: "{n} more…"
  superseded: This course is superseded by
  holds: In this course
  about: About this course
  print: The whole course on one page
  save: Print or save as PDF
  left_out: This lesson does not fit here. Read it on its own page.

lesson:
  outline: On this page
  draft: Draft
  duration: Duration
  edit: Edit this page
  as_notebook: Notebook version
  download: Download the notebook
  as_text: Markdown version
  as_pdf: PDF version
  as_pptx: PowerPoint version
  all_files: All files of this folder
  record: Details
  newer: This page belongs to an earlier edition.
  newest: Go to its newest version ({date})
  retired: Uses retired features
  replaced_by: is replaced by
  current: Go to the current version

edition:
  earlier: "Earlier:"
  since: "Compared with the edition before:"
  added: Added
  changed: Changed
  dropped: Dropped
  unchanged: No lesson was added, changed or dropped.
  current: current
  version: "Version:"
  material: Material
  see_changes: What has changed
  changes_in: "Changes in {title}"
  same_text: The words and the code are the same. Only links, pictures or formatting have changed.

provenance:
  source: From
  commit: Commit
  note: "From {source}, commit {commit} of {date}"
  note_without_source: "Commit {commit} of {date}"

license:
  text: text
  code: code

source:
  download: Download
  download_only: This file is too large to show, or is not UTF-8 text.
  task: Task
  solution: Solution
  diff: What the solution changes

deck:
  present: Present
  picture: Picture of page {n}
  open: Open page {n}
  scanned: This deck has no text, only pictures, so search cannot look inside it.
  encrypted: This deck has no text here, since it is locked with a password. You can still download it.
  oversized: This deck has no text here, since it is too large to read. You can still download it.
  damaged: This deck has no text here, since the file could not be read. You can still download it.
  text: Text
  all_slides: Overview of all slides
  all_pages: Overview of all pages
  partial: This slide has a chart, drawing or film that only the download shows.

year:
  undated: Undated
  more_courses: and {n} more
  cancelled: Cancelled
  calendar: Through the year
  debuts: New this year
  basis: known for {n} of {total} runs
  table: Download the runs of all years (CSV)

person:
  namesakes: "May be the same person:"
  teachers: Instructors and authors
  cited: Cited authors

transcript:
  title: Transcript
  of: "Transcript: {title}"
  download: Download the captions

chart:
  days: Days by year
  instructors: Instructors by year
  participants: Participants by year

path:
  start: Start the path
  steps: Steps
  at_least: at least {time}
  minutes: "{min} min"
  hours: "{h} h"
  hours_and_minutes: "{h} h {min} min"

record:
  editors: Edited by
  course: Course
  date: Date
  event: Event
  place: Place
  doi: DOI
  key: Citation key
  bibtex: BibTeX
  download: Download BibTeX
  download_all: "The whole bibliography:"
  csl_json: CSL-JSON
  participants: Participants

filter:
  label: Filter
  initials: Initials
  text: Contains
  year: Year
  topic: Topic
  kind: Kind
  person: Person
  level: Level
  provider: Provider
  language: Language
  any: Any
  clear: Clear

search:
  title: Search
  label: Search the archive
  needs_script: Search needs JavaScript. The indexes above list everything.

api:
  top: Introduction
  more: and {n} more
  about: The calls, intrinsics and directives that the archive's code uses, with the number of lessons and files for each.
  newer: Newer uses
  older: Older uses

script:
  copy: Copy
  copied: Copied
  copy_failed: Selected
  shown: "{n} of {total} shown"
  unfold: Show {n} unchanged lines
  line: Line {n}
  search_in: Search in
  everywhere: Whole site
  this_course: This course
  searched_for: "{results} for “{query}”"
  no_results: No results
  one_result: 1 result
  many_results: "{n} results"
  all_results: Show all results
  more_results: Show more
  search_failed: The search index could not be loaded. Try again.
  slides: Slides
  previous_slide: Previous slide
  next_slide: Next slide
  full_screen: Full screen
  stop_presenting: Stop presenting
  lesson: Lesson
  page: Page
  source: Code
  deck: Slides
  course: Course
  record: Bibliography
  person: Person
  topic: Topic
  api: Code index
  this_edition: This edition
  close: Close
  picture: Picture
  read: read
  go_on: "Continue:"
  forget: Forget what I have read
  on_path: Lesson {n} of {total} on the path
  leave_path: Leave the path
  prev_on_path: Previous on the path
  next_on_path: Next on the path
  transcript: Transcript

date:
  year: "{year}"
  month: "{month} {year}"
  day: "{day} {month} {year}"
  days: "{day}–{last_day} {month} {year}"
  days_of_two_months: "{day} {month} – {last_day} {last_month} {year}"
  months: "{month}–{last_month} {year}"
  years: "{year}–{last_year}"
  range: "{date} – {last_date}"

month:
  jan: January
  feb: February
  mar: March
  apr: April
  may: May
  jun: June
  jul: July
  aug: August
  sep: September
  oct: October
  nov: November
  dec: December

callout:
  withheld: This solution is not shown.
  note: Note
  tip: Tip
  important: Important
  warning: Warning
  caution: Caution
  example: Example
  challenge: Challenge
  solution: Solution
  questions: Questions
  objectives: Objectives
  keypoints: Key points
  prerequisites: Prerequisites
  notes: Speaker notes
  info: Info
  remark: Remark
  seealso: See also
  abstract: Abstract
  summary: Summary
  todo: Todo
  quote: Quote
  testimonial: Testimonial
  hint: Hint
  success: Success
  check: Check
  attention: Attention
  alert: Alert
  danger: Danger
  error: Error
  failure: Failure
  bug: Bug
  demo: Demo
  typealong: Type along
  exercise: Exercise
  discussion: Discussion
  homework: Homework
  answer: Answer
  spoiler: Spoiler
  details: Details
  dropdown: Dropdown
  question: Question
  faq: FAQ
  checklist: Checklist
  instructor: Instructor
  instructornote: Instructor note
  speakernotes: Speaker notes
  version_added: Added in version
  version_changed: Changed in version
  version_removed: Removed in version
  version_deprecated: Deprecated since version
  task: Task
  figure: Figure
  table: Table
  listing: Listing
  equation: Equation
  theorem: Theorem
  lemma: Lemma
  corollary: Corollary
  proposition: Proposition
  conjecture: Conjecture
  definition: Definition
  algorithm: Algorithm
  missing: "Not available:"
  hidden_cell: Show the cell
  hidden_input: Show the code
  hidden_output: Show the output
  stderr: Standard error
  needs_script: This output is interactive. Run the notebook to see it.
  output_cut: This output is very long, so its middle is left out. The notebook's download has all of it.
  dead_link: broken link
  missing_picture: "Picture not available:"
  embed: Load this content from

# For each retired feature, what replaced it and when it went.
retired:
  nvprof: "Nsight Systems (nsys) and Nsight Compute (ncu)"
  nvprof_when: "removed in CUDA 13.0"
  nvvp: "Nsight Systems and Nsight Compute"
  nvvp_when: "removed in CUDA 13.0"
  memcheck: "compute-sanitizer"
  memcheck_when: "removed in CUDA 12.0"
  thread_synchronize: "cudaDeviceSynchronize"
  thread_synchronize_when: "removed in CUDA 13.0"
  thread_exit: "cudaDeviceReset"
  thread_exit_when: "removed in CUDA 13.0"
  thread_limits: "cudaDeviceSetLimit, cudaDeviceSetCacheConfig"
  thread_limits_when: "removed in CUDA 13.0"
  textures: "texture objects (cudaCreateTextureObject)"
  textures_when: "removed in CUDA 12.0"
  surfaces: "surface objects (cudaCreateSurfaceObject)"
  surfaces_when: "removed in CUDA 12.0"
  sm_37: "sm_75 or later"
  sm_37_when: "the last were removed in CUDA 12.0"
  sm_72: "sm_75 or later (or CUDA 12 for these GPUs)"
  sm_72_when: "removed in CUDA 13.0"
  warp_functions: "__shfl_sync, __any_sync, __all_sync, __ballot_sync"
  warp_functions_when: "deprecated in CUDA 9.0, and not available from compute capability 7.0"

kind:
  course: Course
  tutorial: Tutorial
  lecture: Lecture
  workshop: Workshop
  talk: Talk
  poster: Poster
  article: Article
  paper: Conference paper
  preprint: Preprint
  book: Book
  chapter: Chapter
  proceedings: Proceedings
  thesis: Thesis
  report: Report
  manual: Manual
  software: Software
  dataset: Dataset
  patent: Patent
  webpage: Web page
  other: Other

link:
  slides: Slides
  video: Video
  code: Code
  pdf: PDF
  poster: Poster
  supplement: Supplement
  doi: DOI
  eprint: Preprint
  url: Website
  registration: Registration

fact:
  other-title: Other title
  type: Type
  collaboration: Collaboration
  translator: Translator
  holder: Holder
  journal: Journal
  published-in: Published in
  book-author: Book author
  series: Series
  edition: Edition
  version: Version
  volume-count: Volumes
  volume: Volume
  number: Number
  part: Part
  chapter: Chapter
  pages: Pages
  article-number: Article number
  page-count: Number of pages
  publisher: Publisher
  institution: Institution
  organization: Organisation
  place: Place
  published-as: Published as
  status: Status
  report-number: Report number
  isbn: ISBN
  issn: ISSN
  identifier: Identifier
  funding: Funding
  license: Licence
  note: Note
  accessed: Accessed

family:
  cuda: CUDA
  hip: HIP
  intrinsic: Intrinsics
  openacc: OpenACC
  openmp: OpenMP
  mpi: MPI
  nccl: NCCL
  nvshmem: NVSHMEM
  library: Libraries
