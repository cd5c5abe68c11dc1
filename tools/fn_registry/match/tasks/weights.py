"""What each measure of the task matcher counts. Set by hand, not fitted. Hook path."""

# How far a typed job is from a step. From `TOO_FAR` on, it is another job.
TOO_FAR = 3.0
DISTANCE = {
    "the task has a flag": 0.1,  # what it adds is the point of the hint
    "the scope is spelt otherwise": 0.2,
    "a typed flag only tunes": 0.3,
    "nearly the same folders": 0.4,
    "the task's flag matters": 0.6,
    "every package": 0.8,  # the package's own task is nearer
    "a variable stands for a flag that matters": 0.8,  # a task that spells it out is nearer
    "a typed flag is unknown": 1.5,  # one is let through, and two are not
    "a typed flag may pick another job": TOO_FAR,
    "the task's flag makes it a variant": TOO_FAR,
}
SAME_TOOL_ONLY = 2.0  # the distance of a job that only the rest of its chain vouches for

# Whether what was typed is what the task is for, and not just something that it does too.
# It is, if the sum is above 0: one reason is enough, and a doubt outweighs two.
PURPOSE = {
    "constant": -1.0,
    "every main step was typed": 2.0,
    "the name is for this work": 2.0,
    "the other steps get ready for it": 2.0,
    "a typed chain is most of the task": 8.0,  # no doubt about the name outweighs that
    # Doubts about one step, which may be there for another end.
    "its name is for something else": -4.0,
    "git is one step of several": -4.0,
    "it also tests or serves": -4.0,
    # Doubts that a chain does not lift.
    "it needs arguments": -16.0,
    "the command does more important work": -16.0,
    "it tidies other files": -16.0,
    "it tests by these steps": -16.0,
    "it does other parts too": -16.0,
    "only the tools agree": -16.0,
}

# Which of the tasks that are for it comes first.
ORDER = {
    "a typed job done": 3.0,  # doing more of a chain beats any name
    "a typed flag kept": 1.2,  # `-race` is sent to `test-race`, for all that `test` is plainer
    "the job's plain name": 0.8,
    "another word in the name": -0.15,
    "a foreign word in the name": -0.5,
    "a name that sets it apart": -1.0,
    "another step": -0.25,
    "a script": -0.3,  # a task is the project's front door
    "another folder's task": -0.5,
    "distance": -1.0,
}

# The score that a hint shows. It falls as the task gets further from what was typed.
CONFIDENCE = {"constant": 0.97, "distance": -0.12, "another step": -0.04}
LEAST_CONFIDENCE = 0.6
