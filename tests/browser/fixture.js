// A site with the kinds of page and of markup that the shipped archive lacks.

export const CODE = 'if (a < b && c) {\n\tputs("<&>");\n\n}\n';

export const COMMANDS = ["nvcc a.cu \\\n  -O3 &&\n  ./a.out |\n  sort\n", "for n in 1 2; do\n  srun -n $n a\ndone\n"];

const filler = Array.from({ length: 120 }, (_, n) => `int line_${n};\n`).join("");
const listing = (info, code) => `\`\`\`${info}\n${code}\`\`\`\n`;
const long = "cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags".repeat(2);
const callouts = "note tip important warning caution example challenge questions objectives keypoints prereq notes";

const lesson = `---
title: All markup
authors: [Ada Lind]
date: 2023-05-02
duration: 45
objectives: [See everything]
slides: https://example.org/slides
---
## Tabs

=== "C"

    In C.

=== "Fortran"

    In Fortran.

    ::: solution
    ### Hidden heading
    The answer.
    :::

[To the hidden heading](#hidden-heading), a citation [@warps], a footnote[^1], \`nvprof\`, ${long}.

[^1]: A footnote.

## Listings

${listing("c highlight=2 linenums=1", CODE)}
${listing("console", "$ nvcc a.cu\nsome output\n$ ./a.out\n")}
${listing("console", `$ ${COMMANDS[0]}output\n$ ${COMMANDS[1]}done\n`)}
${listing("cuda file=solution/add.cu diff=task/add.cu", "")}
## The rest

| ${long} | b |
|---|---|
| 1 | 2 |

$$${"a_i + ".repeat(40)} b$$

Inline, $${"x_i + ".repeat(40)} y$ is long.

- [x] Done

${callouts.replace(/(\w+) ?/g, "::: $1\nSome `code` and a [link](#tabs).\n:::\n\n")}
`;

export const FILES = {
  "site.yaml": "title: The Long-Named Training Archive of a Supercomputing Centre\nrepository: https://example.org/r\n",
  "content/a.bib": `@article{warps, title = {On $\\sqrt{s}$ ${long}}, author = {Okoro, Ben}, journal = {Letters}, year = 2021}
    @misc{talk, title = {A Talk}, author = {Lind, Ada}, eventtitle = {A School}, eventdate = {2004-08-29/2004-09-02}}`,
  "content/courses/c/2022/markup.md": "# All markup\n\nOlder.",
  "content/courses/c/2022/gone.md": "# Gone",
  "content/courses/c/2023/markup.md": lesson,
  ...Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`content/courses/long/${n}.md`, `# Part ${n}`])),
  "content/courses/c/2023/next.md": "# Next",
  "content/courses/c/2023/task/add.cu": `// TODO\n${filler}${long}();\n`,
  "content/courses/c/2023/solution/add.cu": `__syncthreads();\n${filler}${long}();\n`,
};
