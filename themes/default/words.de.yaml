# The theme's words in German, for a site or a course with `language: de`. words.yaml explains them.

site:
  title: Schulungsarchiv
  skip: Zum Inhalt springen
  menu: Bereiche
  breadcrumbs: Navigationspfad
  theme: Dunkle Farben
  feed: Feed
  calendar: Kalender
  repository: Quelltext
  license: Lizenz
  empty: Hier gibt es noch nichts.
  not_found: Seite nicht gefunden
  not_found_text: Unter dieser Adresse gibt es keine Seite. Vielleicht ist sie umgezogen. Nutzen Sie die Suche oder beginnen Sie auf der Startseite.
  redirect: "Diese Adresse führt zu:"
  previous: Zurück
  next: Weiter
  pager: Zurück und weiter
  et_al: et al.

section:
  home: Startseite
  courses: Kurse
  years: Jahre
  records: Bibliografie
  people: Personen
  topics: Themen
  api: Code-Index
  paths: Lernpfade

heading:
  timeline: Termine nach Jahren
  all_courses: Alle Kurse
  pages: Seiten
  all_pages: Alle Seiten
  totals: Das Archiv in Zahlen
  coming: Nächste Termine
  runs: Bisherige Termine
  dates: Termine
  latest_dates: Neueste Termine
  teaching: Lehre
  reading: Literatur
  works: Werke
  lessons: Lektionen
  editions: Ausgaben
  changes: Änderungen
  files: Dateien
  exercises: Übungen
  references: Literaturverzeichnis
  cited: In den Lektionen zitiert
  cited_by: Zitiert in
  used_by: Verwendet in
  api: Hier verwendete Funktionen und Direktiven
  abstract: Zusammenfassung
  cite: Zitieren
  featured: Empfohlen
  paths: Lernpfade

one:
  files: "{n} Datei"
  courses: "{n} Kurs"
  lessons: "{n} Lektion"
  sources: "{n} Quelldatei"
  records: "{n} Eintrag"
  people: "{n} Person"
  api: "{n} API-Name"
  runs: "{n} Termin"
  teaching: "{n} Veranstaltung"
  reading: "{n} Werk zum Lesen"
  lines: "{n} Zeile"
  slides: "{n} Folie"
  pages: "{n} Seite"
  uses: "in {n} Lektion oder Datei verwendet"
  editions: "{n} Ausgabe"
  exercises: "{n} Übung"
  days: "{n} Tag"
  instructors: "{n} Lehrperson"
  participants: "{n} teilnehmende Person"
  steps: "{n} Schritt"
  added: "{n} neu"
  changed: "{n} geändert"

many:
  files: "{n} Dateien"
  courses: "{n} Kurse"
  lessons: "{n} Lektionen"
  sources: "{n} Quelldateien"
  records: "{n} Einträge"
  people: "{n} Personen"
  api: "{n} API-Namen"
  runs: "{n} Termine"
  teaching: "{n} Veranstaltungen"
  reading: "{n} Werke zum Lesen"
  lines: "{n} Zeilen"
  slides: "{n} Folien"
  pages: "{n} Seiten"
  uses: "in {n} Lektionen und Dateien verwendet"
  editions: "{n} Ausgaben"
  exercises: "{n} Übungen"
  days: "{n} Tage"
  instructors: "{n} Lehrende"
  participants: "{n} Teilnehmende"
  steps: "{n} Schritte"
  added: "{n} neu"
  changed: "{n} geändert"

course:
  contents: Kursinhalt
  start: Kurs beginnen
  cite: Diesen Kurs zitieren
  bundle: Übungen herunterladen
  fetch: Auf einem Login-Knoten
  too_large: "Dateien, die für diesen Download zu groß sind: {n}. Sie finden sie in ihren Ordnern."
  exercise: Übung
  leftovers: Weiteres Material
  level: Niveau
  no_level: Weitere Kurse
  prerequisites: Voraussetzungen
  sequels: Darauf aufbauend
  earlier: "{n} davor …"
  later: "{n} weitere …"
  superseded: Dieser Kurs wurde abgelöst durch
  holds: In diesem Kurs
  about: Über diesen Kurs
  print: Der ganze Kurs auf einer Seite
  save: Drucken oder als PDF speichern
  left_out: Diese Lektion passt nicht hierher. Lesen Sie sie auf ihrer eigenen Seite.

lesson:
  outline: Auf dieser Seite
  draft: Entwurf
  duration: Dauer
  edit: Diese Seite bearbeiten
  as_notebook: Als Notebook
  download: Notebook herunterladen
  as_text: Als Markdown
  as_pdf: Als PDF
  as_pptx: Als PowerPoint
  all_files: Alle Dateien dieses Ordners
  record: Details
  newer: Diese Seite gehört zu einer früheren Ausgabe.
  newest: Zur neuesten Fassung ({date})
  retired: Verwendet abgekündigte Funktionen
  replaced_by: wurde ersetzt durch
  current: Zur aktuellen Fassung

edition:
  earlier: "Früher:"
  since: "Im Vergleich zur vorigen Ausgabe:"
  added: Neu
  changed: Geändert
  dropped: Entfallen
  unchanged: Keine Lektion ist neu, geändert oder entfallen.
  current: aktuell
  version: "Fassung:"
  material: Material
  see_changes: Was sich geändert hat
  changes_in: "Änderungen in {title}"
  same_text: Text und Code sind gleich. Nur Links, Bilder oder die Formatierung haben sich geändert.

provenance:
  source: Aus
  commit: Commit
  note: "Aus {source}, Commit {commit} vom {date}"
  note_without_source: "Commit {commit} vom {date}"

license:
  text: Text
  code: Code

source:
  download: Herunterladen
  download_only: Diese Datei ist zu groß für die Anzeige oder kein UTF-8-Text.
  task: Aufgabe
  solution: Lösung
  diff: Was die Lösung ändert

deck:
  present: Präsentieren
  picture: Bild der Seite {n}
  open: Seite {n} öffnen
  scanned: Dieser Foliensatz enthält nur Bilder und lässt sich daher nicht durchsuchen.
  encrypted: Dieser Foliensatz ist mit einem Passwort geschützt, daher fehlt hier sein Text. Sie können ihn herunterladen.
  oversized: Dieser Foliensatz ist zu groß zum Einlesen, daher fehlt hier sein Text. Sie können ihn herunterladen.
  damaged: Dieser Foliensatz ließ sich nicht lesen, daher fehlt hier sein Text. Sie können ihn herunterladen.
  text: Text
  all_slides: Übersicht aller Folien
  all_pages: Übersicht aller Seiten
  partial: Diese Folie enthält ein Diagramm, eine Zeichnung oder einen Film, den nur der Download zeigt.

year:
  undated: Ohne Datum
  more_courses: und {n} weitere
  cancelled: Abgesagt
  calendar: Im Lauf des Jahres
  debuts: Neu in diesem Jahr
  basis: bekannt für {n} von {total} Terminen
  table: Termine aller Jahre herunterladen (CSV)

person:
  namesakes: "Möglicherweise dieselbe Person:"
  teachers: Lehrende und Verfassende
  cited: Zitierte Personen

transcript:
  title: Transkript
  of: "Transkript: {title}"
  download: Untertitel herunterladen

chart:
  days: Tage nach Jahren
  instructors: Lehrende nach Jahren
  participants: Teilnehmende nach Jahren

path:
  start: Lernpfad beginnen
  steps: Schritte
  at_least: mindestens {time}
  minutes: "{min} Min."
  hours: "{h} Std."
  hours_and_minutes: "{h} Std. {min} Min."

record:
  editors: Herausgegeben von
  course: Kurs
  date: Datum
  event: Veranstaltung
  place: Ort
  doi: DOI
  key: Zitierschlüssel
  bibtex: BibTeX
  download: BibTeX herunterladen
  download_all: "Die ganze Bibliografie:"
  csl_json: CSL-JSON
  participants: Teilnehmende

filter:
  label: Filter
  initials: Anfangsbuchstaben
  text: Enthält
  year: Jahr
  topic: Thema
  kind: Art
  person: Person
  level: Niveau
  provider: Anbieter
  language: Sprache
  any: Alle
  clear: Zurücksetzen

search:
  title: Suche
  label: Das Archiv durchsuchen
  needs_script: Die Suche braucht JavaScript. Die Verzeichnisse oben führen alles auf.

api:
  top: Einleitung
  more: und {n} weitere
  about: Die Aufrufe, Intrinsics und Direktiven im Code des Archivs, jeweils mit der Zahl der Lektionen und Dateien.
  newer: Neuere Verwendungen
  older: Ältere Verwendungen

script:
  copy: Kopieren
  copied: Kopiert
  copy_failed: Markiert
  shown: "{n} von {total} angezeigt"
  unfold: "{n} unveränderte Zeilen anzeigen"
  line: Zeile {n}
  search_in: Suchen in
  everywhere: Ganze Website
  this_course: Dieser Kurs
  searched_for: "{results} für „{query}“"
  no_results: Keine Treffer
  one_result: 1 Treffer
  many_results: "{n} Treffer"
  all_results: Alle Treffer anzeigen
  more_results: Mehr anzeigen
  search_failed: Der Suchindex ließ sich nicht laden. Bitte versuchen Sie es erneut.
  slides: Folien
  previous_slide: Vorige Folie
  next_slide: Nächste Folie
  full_screen: Vollbild
  stop_presenting: Präsentation beenden
  lesson: Lektion
  page: Seite
  source: Code
  deck: Folien
  course: Kurs
  record: Bibliografie
  person: Person
  topic: Thema
  api: Code-Index
  this_edition: Diese Ausgabe
  close: Schließen
  picture: Bild
  read: gelesen
  go_on: "Weiter mit:"
  forget: Lesefortschritt löschen
  on_path: Lektion {n} von {total} im Lernpfad
  leave_path: Lernpfad verlassen
  prev_on_path: Zurück im Lernpfad
  next_on_path: Weiter im Lernpfad
  transcript: Transkript

date:
  year: "{year}"
  month: "{month} {year}"
  day: "{day}. {month} {year}"
  days: "{day}.–{last_day}. {month} {year}"
  days_of_two_months: "{day}. {month} – {last_day}. {last_month} {year}"
  months: "{month}–{last_month} {year}"
  years: "{year}–{last_year}"
  range: "{date} – {last_date}"

month:
  jan: Januar
  feb: Februar
  mar: März
  apr: April
  may: Mai
  jun: Juni
  jul: Juli
  aug: August
  sep: September
  oct: Oktober
  nov: November
  dec: Dezember

callout:
  withheld: Diese Lösung wird nicht angezeigt.
  note: Hinweis
  tip: Tipp
  important: Wichtig
  warning: Warnung
  caution: Vorsicht
  example: Beispiel
  challenge: Aufgabe
  solution: Lösung
  questions: Fragen
  objectives: Lernziele
  keypoints: Kernpunkte
  prerequisites: Voraussetzungen
  notes: Vortragsnotizen
  info: Info
  remark: Bemerkung
  seealso: Siehe auch
  abstract: Kurzfassung
  summary: Zusammenfassung
  todo: Noch zu tun
  quote: Zitat
  testimonial: Erfahrungsbericht
  hint: Tipp
  success: Erfolg
  check: Kontrolle
  attention: Achtung
  alert: Achtung
  danger: Gefahr
  error: Fehler
  failure: Fehlschlag
  bug: Programmfehler
  demo: Vorführung
  typealong: Zum Mittippen
  exercise: Übung
  discussion: Diskussion
  homework: Hausaufgabe
  answer: Antwort
  spoiler: Auflösung
  details: Details
  dropdown: Mehr dazu
  question: Frage
  faq: Häufige Fragen
  checklist: Checkliste
  instructor: Für Lehrende
  instructornote: Hinweis für Lehrende
  speakernotes: Vortragsnotizen
  version_added: Neu in Version
  version_changed: Geändert in Version
  version_removed: Entfernt in Version
  version_deprecated: Veraltet seit Version
  task: Aufgabe
  figure: Abbildung
  table: Tabelle
  listing: Listing
  equation: Gleichung
  theorem: Satz
  lemma: Lemma
  corollary: Korollar
  proposition: Proposition
  conjecture: Vermutung
  definition: Definition
  algorithm: Algorithmus
  missing: "Nicht verfügbar:"
  hidden_cell: Zelle anzeigen
  hidden_input: Code anzeigen
  hidden_output: Ausgabe anzeigen
  stderr: Standardfehlerausgabe
  needs_script: Diese Ausgabe ist interaktiv. Führen Sie das Notebook aus, um sie zu sehen.
  output_cut: Diese Ausgabe ist sehr lang, daher fehlt ihr Mittelteil. Das heruntergeladene Notebook enthält sie ganz.
  dead_link: defekter Link
  missing_picture: "Bild nicht verfügbar:"
  embed: Diesen Inhalt laden von

retired:
  nvprof: Nsight Systems (nsys) und Nsight Compute (ncu)
  nvprof_when: in CUDA 13.0 entfernt
  nvvp: Nsight Systems und Nsight Compute
  nvvp_when: in CUDA 13.0 entfernt
  memcheck: compute-sanitizer
  memcheck_when: in CUDA 12.0 entfernt
  thread_synchronize: cudaDeviceSynchronize
  thread_synchronize_when: in CUDA 13.0 entfernt
  thread_exit: cudaDeviceReset
  thread_exit_when: in CUDA 13.0 entfernt
  thread_limits: cudaDeviceSetLimit, cudaDeviceSetCacheConfig
  thread_limits_when: in CUDA 13.0 entfernt
  textures: Texture Objects (cudaCreateTextureObject)
  textures_when: in CUDA 12.0 entfernt
  surfaces: Surface Objects (cudaCreateSurfaceObject)
  surfaces_when: in CUDA 12.0 entfernt
  sm_37: sm_75 oder neuer
  sm_37_when: die letzten wurden in CUDA 12.0 entfernt
  sm_72: sm_75 oder neuer (oder CUDA 12 für diese GPUs)
  sm_72_when: in CUDA 13.0 entfernt
  warp_functions: __shfl_sync, __any_sync, __all_sync, __ballot_sync
  warp_functions_when: seit CUDA 9.0 veraltet und ab Compute Capability 7.0 nicht verfügbar

kind:
  course: Kurs
  tutorial: Tutorial
  lecture: Vorlesung
  workshop: Workshop
  talk: Vortrag
  poster: Poster
  article: Artikel
  paper: Konferenzbeitrag
  preprint: Preprint
  book: Buch
  chapter: Kapitel
  proceedings: Tagungsband
  thesis: Abschlussarbeit
  report: Bericht
  manual: Handbuch
  software: Software
  dataset: Datensatz
  patent: Patent
  webpage: Webseite
  other: Sonstiges

link:
  slides: Folien
  video: Video
  code: Code
  pdf: PDF
  poster: Poster
  supplement: Zusatzmaterial
  doi: DOI
  eprint: Preprint
  url: Website
  registration: Anmeldung

fact:
  other-title: Weiterer Titel
  type: Art
  collaboration: Kollaboration
  translator: Übersetzung
  holder: Inhaber
  journal: Zeitschrift
  published-in: Erschienen in
  book-author: Buch von
  series: Reihe
  edition: Auflage
  version: Version
  volume-count: Bände
  volume: Band
  number: Nummer
  part: Teil
  chapter: Kapitel
  pages: Seiten
  article-number: Artikelnummer
  page-count: Seitenzahl
  publisher: Verlag
  institution: Einrichtung
  organization: Organisation
  place: Ort
  published-as: Veröffentlicht als
  status: Status
  report-number: Berichtsnummer
  isbn: ISBN
  issn: ISSN
  identifier: Kennung
  funding: Förderung
  license: Lizenz
  note: Anmerkung
  accessed: Abgerufen

family:
  cuda: CUDA
  hip: HIP
  intrinsic: Intrinsics
  openacc: OpenACC
  openmp: OpenMP
  mpi: MPI
  nccl: NCCL
  nvshmem: NVSHMEM
  library: Bibliotheken
