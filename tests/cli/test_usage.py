"""Help, and refusals that name the flag and quote its value."""

import os
import re
import subprocess

from harness import PATIENCE, PROGRAM, ROOT, CommandTest

COMMANDS = (
    "info",
    "pick",
    "cast",
    "select",
    "inside",
    "section",
    "nearest",
    "slide",
    "render",
    "view",
)
PICK = "pick room.obj --pixel 5,5"
IDENTITY = "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1"
MATRICES = f"--view {IDENTITY} --projection {IDENTITY}"

REFUSALS = [
    ("", "Usage"),
    ("pcik", "'pcik'.*did you mean pick"),
    ("room.obj", "'room.obj' is not a command"),
    (f"{PICK} --fvo 40", "'--fvo'.*did you mean --fov"),
    (f"{PICK} -q", "unknown flag '-q'; see"),
    (f"{PICK} --any", "pick takes no --any"),
    (f"{PICK} --all=yes", "--all takes no value"),
    (f"{PICK} --eye", "--eye needs a value"),
    (f"{PICK} --eye --json", "--eye needs a value"),
    (f"{PICK} --at 1,1", "--at '1,1'.*--pixel '5,5'"),
    ("pick room.obj", "--pixel.*--at.*--points"),
    ("cast room.obj", "--ray.*--rays"),
    ("select room.obj", "--rect.*--lasso.*--circle"),
    ("render room.obj", "-o"),
    ("render -o a.png --visible", "--visible needs --rect"),
    ("pick - --points -", "standard input"),
    ("pick --pixel 1.5,2", "--pixel '1.5,2'.*whole"),
    ("pick --at 1,,2", "--at '1,,2'"),
    ("pick --at 1,2,3", "--at '1,2,3'.*2 numbers.*found 3"),
    ("pick --at nan,2", "--at.*'nan'"),
    ("pick --at 1e999,2", "--at.*'1e999'"),
    ("pick --at 0x10,2", "--at.*'0x10'"),
    ("pick --at 1px,2", "--at.*'1px'"),
    ("cast --ray 1,2,3,0,0,0", "--ray '1,2,3,0,0,0'.*direction"),
    ("cast --ray 0,0,0,0,0,1 --all --any", "--all and --any"),
    (f"{PICK} --radius -1", "--radius '-1'"),
    (f"{PICK} --point-size -2", "--point-size '-2'"),
    (f"{PICK} --snap vertex,corner", "--snap 'vertex,corner'"),
    (f"{PICK} --snap edge --crease 200", "--crease '200'"),
    (f"{PICK} --crease 20", "--crease needs --snap"),
    (f"{PICK} --cull both", "--cull 'both'.*back.front"),
    (f"{PICK} --clip 0,0,0,1", "--clip '0,0,0,1'"),
    (PICK + " --clip 0,0,1,99" * 33, "--clip.*32"),
    (f"{PICK} --size 0x100", "--size '0x100'"),
    (f"{PICK} --size 800", "--size '800'"),
    (f"{PICK} --size 1e12x5", "--size '1e12x5'"),
    (f"{PICK} --viewport 0,0,-5,5", "--viewport '0,0,-5,5'"),
    (f"{PICK} --fov 180", "--fov '180'"),
    (f"{PICK} --fov 45,5", "--fov '45,5'"),
    (f"{PICK} --ortho 0", "--ortho '0'"),
    (f"{PICK} --ortho 2 --fov 30", "--fov and --ortho"),
    (f"{PICK} --near 0", "--near '0'"),
    (f"{PICK} --far -3", "--far '-3'"),
    (f"{PICK} --near 9 --far 2", "--near '9'.*--far '2'"),
    (f"{PICK} --eye 1,1,1 --target 1,1,1", "--eye '1,1,1'.*--target"),
    (f"{PICK} --eye 0,5,0 --target 0,0,0", "--up '0,1,0' is parallel"),
    (f"{PICK} --up 0,0,0", "--up '0,0,0'"),
    (f"{PICK} {MATRICES}", "--view needs --depth"),
    (f"{PICK} --view {IDENTITY} --depth gl", "--view needs --projection"),
    (f"{PICK} --y-down", "--y-down needs --view"),
    (f"{PICK} {MATRICES} --depth vulkan", "--depth 'vulkan'"),
    (f"{PICK} {MATRICES} --depth gl --eye 0,0,1", "--eye and --view"),
    (f"{PICK} {MATRICES} --depth gl --projection 0{IDENTITY[1:]}", "--projection '0,"),
    (f"{PICK} {MATRICES} --depth gl --view 0{IDENTITY[1:]}", "--view '0,"),
    (f"{PICK} --transform {IDENTITY[2:]}", "--transform.*16 numbers.*found 15"),
    (f"{PICK} --transform {','.join('0' * 16)}", "--transform.*affine"),
    (f"{PICK} --transform 1,0,0,5{IDENTITY[7:]}", "--transform.*12..14"),
    (f"{PICK} --transform 1e308{IDENTITY[1:]}", "--transform '1e308.*range"),
    (f"{PICK} --animation walk", "--animation 'walk'.*none"),
    ("select --lasso 1,1,5,5", "--lasso '1,1,5,5'.*three"),
    ("select --lasso 1,1,5,5,1,5,9", "--lasso.*no Y"),
    ("select --lasso 1,1,5,5,1,NaN", "--lasso.*'NaN'"),
    ("select --circle 1,1,-5", "--circle '1,1,-5'.*negative"),
    ("select --lasso 1,1,5,5,1,1e13", "--lasso '1,1,5,5,1,1e13'.*1e12"),
    ("select --size 99999x99999 --rect 0,0,1e5,1e5 --visible", "--rect '0,0,1e5,1e5'.*pixels"),
    ("select --rect 0,0,5,5 --what sides", "--what 'sides'"),
    ("select --at 1,1 --grow wide", "--grow 'wide'"),
    ("select --at 1,1 --grow chain --what faces", "--what 'faces'"),
    ("select --at 1,1 --crease 30", "--what edges or --grow"),
    ("select --at 1,1 --enclosed", "--enclosed needs"),
    ("select --rect 0,0,5,5 --radius 3", "--radius needs"),
]


class Refusals(CommandTest):
    def test_wrong_usage_is_status_2_and_no_output(self):
        for line, pattern in REFUSALS:
            with self.subTest(line):
                status, output, messages = self.run_line(line)
                self.assertEqual((status, output), (2, ""), messages)
                self.assertRegex(messages, pattern)

    def test_an_unusable_file_is_status_1(self):
        self.write("bad.obj", "v 0 0 0\nv 1 oops 0\n")
        self.assert_refused(1, r"bad\.obj:2: .*oops", "info room.obj bad.obj")
        self.assert_refused(1, r"gone\.obj", "info gone.obj")
        self.assert_refused(1, r"gone\.csv", "pick room.obj --points gone.csv")
        self.assert_refused(1, r"\.: ", "pick room.obj --points .")
        self.assert_refused(1, "<stdin>", "info -")

    def test_a_later_setting_overrides_an_earlier(self):
        self.assertEqual(self.hits("cast room.obj --ray 0,0,0,0,0,-1 --cull back --cull front"), [])


class Kernels(CommandTest):
    def test_each_set_is_used_or_refused(self):
        line = "pick --pixel 400,300 --all"
        expected = self.hits(line, environment={"RAYPICK_ISA": "scalar"})
        refused = 0
        for name in "sse2", "avx2", "avx512", "neon":
            chosen = {"RAYPICK_ISA": name}
            status, output, _ = self.run_line("--version", environment=chosen)
            if status == 0:
                self.assertRegex(output, rf"^raypick \d+\.\d+\.\d+\nkernels: {name}\n$")
                self.assertEqual(self.hits(line, environment=chosen), expected)
            else:
                refused += 1
                self.assert_refused(
                    2, f"RAYPICK_ISA '{name}' is not supported", line, environment=chosen
                )
        self.assertGreater(refused, 0)  # no CPU runs them all
        self.assert_refused(
            2, "RAYPICK_ISA 'mmx'.*scalar", line, environment={"RAYPICK_ISA": "mmx"}
        )


class Help(CommandTest):
    def test_it_fits_a_terminal_and_comes_however_it_is_asked_for(self):
        for command in COMMANDS:
            text = self.output(f"{command} --help")
            self.assertIn(f"\n  {command} ", self.output("--help"))
            self.assertEqual(self.output(f"help {command}"), text)
            self.assertEqual(self.output(f"{command} --wrong -h"), text)
            self.assertLessEqual(max(map(len, text.split("\n"))), 80)

    def test_its_examples_run(self):
        (self.folder / "room.obj").rename(self.folder / "model.obj")
        (self.folder / "raypick").symlink_to(PROGRAM)
        environment = {**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}"}
        for command in "", *COMMANDS[:4]:
            examples = re.findall(
                r"(?m)^  (.*raypick (?!view).*)", self.output(f"{command} --help")
            )
            self.assertGreater(len(examples), 1)
            for example in examples:
                done = subprocess.run(
                    example,
                    shell=True,
                    cwd=self.folder,
                    env=environment,
                    capture_output=True,
                    timeout=PATIENCE,
                )
                self.assertEqual((done.returncode, done.stderr), (0, b""), example)

    def test_the_manuals_have_the_same_flags(self):
        flag = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
        helps = "".join(self.output(f"{command} --help") for command in ("", *COMMANDS))
        for page in "docs/command-line.md", "apps/cli/raypick.1":
            text = (ROOT / page).read_text(encoding="utf-8").replace("\\-", "-")
            text = re.sub(r"\\f[BIRP]", " ", text)
            self.assertEqual(set(flag.findall(text)), set(flag.findall(helps)), page)
