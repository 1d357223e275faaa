"""What ``--help`` says about each command, and about options that several commands have."""

from typing import NamedTuple


class Help(NamedTuple):
    """A command's line in the list of commands, and the texts around its own options."""

    summary: str
    description: str
    example: str


COMMANDS = {
    "run": Help(
        "run a MATLAB script",
        "Run MATLAB scripts as they are. You do not need MATLAB. At the end, the figures\n"
        "are shown, or are saved if there is no screen.",
        "nntoolbox run fit.m --load inputs=inputs.xlsx --release R2016a",
    ),
    "port": Help(
        "write a MATLAB script as Python",
        "Write a MATLAB script or function file as a Python file that does the same.",
        "nntoolbox port fit.m",
    ),
    "check": Help(
        "list what is unsupported or suspicious in a script",
        "List what is not supported in a script, and what looks like a mistake.\n"
        "The script does not run. The exit status is 1 if anything is unsupported.",
        "nntoolbox check fit.m",
    ),
    "show": Help(
        "describe the networks and variables in a MAT-file",
        "List the variables in a MAT-file, and describe each network and record.",
        "nntoolbox show net.mat --weights",
    ),
    "export": Help(
        "convert a saved network to Excel, C or another format",
        "Write a saved network as a file that works without nntoolbox: a workbook,\n"
        "a C, MATLAB or Python function, LaTeX equations, or an ONNX model.",
        "nntoolbox export net.mat model.xlsx",
    ),
    "compare": Help(
        "compare trainers on a table of data",
        "Train networks on a table of data, and compare the trainers and the numbers of\n"
        "hidden neurons. Each is tried from many random starts.",
        "nntoolbox compare data.xlsx --target strength --hidden 5 10 --folds 5",
    ),
    "reproduce": Help(
        "find the random start behind a published result",
        "Run a script from many random starts, and look for a published number.\n"
        "Give every digit of it. The exit status is 1 if nothing is found.",
        "nntoolbox reproduce paper.m --perf 0.00513119 --epochs 300",
    ),
    "replay": Help(
        "test the installation on four published MATLAB runs",
        "Repeat four training runs from a thesis, and print each result beside the one\n"
        "that MATLAB printed. Use this to test the installation.",
        "nntoolbox replay",
    ),
}

ENGINE = "choose numpy to train without compiling, which is slower (default: auto, which compiles)"
JOBS = "use this many cores (default: all of them, if that is faster)"
SCRIPT_ENCODING = "read the script in this encoding, such as gbk or cp1251 (default: detected)"
