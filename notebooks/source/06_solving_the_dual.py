# %% [markdown] slides=["Lesson 05 borrowed … Today you write"]
# # 06 · Solving the dual
#
# Lesson 05 borrowed a solver for the dual. Today you write your own, in a few dozen lines. By the end of this lesson you will be able to
#
# - maximize the dual by gradient steps, and say why that fails once there is a bias;
# - derive the step of *sequential minimal optimization* (SMO), the method inside scikit-learn's SVM;
# - choose which two points to work on, and know when to stop;
# - train an SVM on handwritten digits with your own solver, and prove that it worked.
#
# **Time:** about 90 minutes. **You need:** the dual problem of lesson 05, which is restated below, and the maximum of a parabola.

# %% tags=["setup"]
import numpy as np

from autograder import check, hint, practice, ready
from svmkit import bias_from_dual, datasets, dual_objective, duality_gap, explore, weights_from_dual

# %% [markdown]
# ## A hill in a box
#
# With only two training points the dual has two unknowns, and we can draw all of it. It is a smooth hill, a **concave** function (the negative of a convex one), and its peak is not allowed: we must stay inside the box, and on the diagonal line.

# %% slides=["# A hill in a box"]
explore.figure("hill_in_a_box")

# %% [markdown] slides=["**How would you find it", "# The problem to solve", "With the Gram matrix … under the **box constraint**", "# First, without a bias", "If we force the plane through"]
# Here you can point at the answer. **How would you find it with hundreds of unknowns, and no picture?**
#
# This is what we need from lesson 05. Each point $x_n$, with label $y_n = \pm 1$, has a Lagrange multiplier $\alpha_n$. With the Gram matrix $K_{mn} = x_m \cdot x_n$ and the penalty $C$, the dual problem is to maximize
#
# $$D(\alpha) = \sum_n \alpha_n - \tfrac12 \sum_m \sum_n \alpha_m \alpha_n\, y_m y_n\, K_{mn}$$
#
# under the **box constraint** $0 \le \alpha_n \le C$ and the **equality constraint** $\sum_n \alpha_n y_n = 0$. An $\alpha$ that satisfies both is *feasible*. The weights are then $w = \sum_n \alpha_n y_n x_n$, a point's score is $f(x) = w \cdot x + b$, and $D$ can also be written as $\sum_n \alpha_n - \tfrac12\|w\|^2$. That lesson's four functions are imported above, ready to use.
#
# ## 1. First, without a bias
#
# The equality constraint came from the bias $b$. If we force the plane through the origin, $f(x) = w \cdot x$, only the box remains, and there is a simple way to climb: **step uphill, and if that takes you out of the box, move to the nearest point inside it.**

# %% slides=["step_and_clip"]
explore.figure("step_and_clip")

# %% [markdown] slides=["# Projected gradient ascent", "The gradient is … It makes good sense", "With a learning rate … $$"]
# Which way is uphill? Raise $\alpha_n$ a little. The first sum in $D$ grows at rate 1. The weights change at rate $y_n x_n$, so $\tfrac12\|w\|^2$ changes at rate $y_n\, w \cdot x_n$. The gradient is
#
# $$g_n = \frac{\partial D}{\partial \alpha_n} = 1 - y_n\, w \cdot x_n = 1 - y_n \sum_m \alpha_m y_m K_{mn}.$$
#
# It makes good sense: a violator ($y_n f(x_n) < 1$) needs a larger multiplier, and a point outside the margin a smaller one. Moving to the nearest point of the box is called *projecting*, and it only takes clipping each coordinate. With a learning rate $\eta$, **projected gradient ascent** repeats
#
# $$\alpha_n \leftarrow \min\bigl(C,\; \max(0,\; \alpha_n + \eta\, g_n)\bigr) \quad \text{for all } n \text{ at once.}$$
#
# **By hand.** The picture's points are $x_0 = (1, 1)$ with $y_0 = +1$ and $x_1 = (0, 1)$ with $y_1 = -1$. Take $C = 2.5$ and $\eta = 0.5$, and start from $\alpha = (2, 2.5)$. Then $w = 2\,(1, 1) - 2.5\,(0, 1) = (2, -0.5)$, and the gradient is $g = (1 - 1.5,\; 1 - 0.5) = (-0.5, 0.5)$. The step lands at $(1.75, 2.75)$, which is clipped to $(1.75, 2.5)$.
#
# **On paper.** Take one such step by hand before you write the code.

# %%
practice("projected_step")

# %% [markdown]
# ### Exercise: `projected_ascent_step`
#
# Return $\alpha$ after one such step, with `step` as $\eta$. Compute every $g_n$ from the old `alpha`, and return a new array: leave the caller's as it was.


# %% exercise="projected_ascent_step"
def projected_ascent_step(alpha, y, K, C, step):
    """The new alpha, (N,), after one clipped gradient step on the dual without a bias."""
    ### BEGIN SOLUTION
    gradient = 1 - y * (K @ (alpha * y))
    return np.clip(alpha + step * gradient, 0, C)
    ### END SOLUTION


# %% [markdown]
# Let us try it on two clouds of points, once centred on the origin and once moved away from it. The star marks the origin. A step that is too long overshoots the maximum. A safe learning rate is 1 divided by the sum of $K$'s diagonal, its *trace*, since the curvature of $D$ never exceeds that sum.

# %% slides=["# The ascent works, but the model does not"]
if ready("projected_ascent_step"):
    X, y = datasets.blobs(30, distance=5, seed=1)
    panels = []
    for shift in (0, 4):
        moved = X + shift
        K, alpha = moved @ moved.T, np.zeros(len(y))
        for _ in range(2000):
            alpha = np.array(projected_ascent_step(alpha, y, K, 0.1, 1 / np.trace(K)))
        w = weights_from_dual(alpha, moved, y)
        title = f"Centred on ({shift}, {shift}): {np.sum(y * (moved @ w) <= 0)} wrong"
        panels.append({"title": title, "points": (moved, y), "plane": (w, 0)})
    caption = "A line through the origin separates two clouds around it, but not when moved away."
    explore.plot(caption, *panels, spots={"the origin": (0, 0)})

# %% [markdown] slides=["We need the bias back", "# Why it takes two", "Could we be more careful … The smallest possible move", "Pick two points", "$$", "# A pair on a line", "As $t$ varies"]
# The ascent works, with a constant learning rate and no averaging. You may read that "the dual does not suit gradient methods", but it suits them better than the primal does, for it is smooth where the hinge has a kink. Its real cost is the matrix: $K$ has $N^2$ entries, and every step reads them all.
#
# What fails on the right is the model. The clouds are as easy to separate as before, but not by a line through the origin. We need the bias back, and the equality with it.
#
# ## 2. Why it takes two
#
# Our step ignores the equality constraint, and clipping will not restore it: the hand-worked step ended at $\alpha = (1.75, 2.5)$, where $\sum_n \alpha_n y_n = -0.75$. Could we be more careful, and change one $\alpha_n$ at a time, which is called **coordinate ascent**? No: any change in one term alone changes the sum.
#
# The smallest possible move changes **two**, so that one makes up for the other. Pick two points $i$ and $j$, raise $\alpha_i y_i$ by some amount $t$, and lower $\alpha_j y_j$ by the same amount. (This $t$ is a length, not lesson 04's count of steps.) Since $y^2 = 1$, multiplying each change by its label gives the change in $\alpha$ itself:
#
# $$\alpha_i \leftarrow \alpha_i + y_i\, t, \qquad \alpha_j \leftarrow \alpha_j - y_j\, t.$$
#
# As $t$ varies, the pair slides across its box on a line at 45°, and along that line $D$ is a plain parabola.

# %% slides=["pair_on_a_line"]
explore.figure("pair_on_a_line")

# %% [markdown] slides=["# Sequential minimal optimization", "We can jump straight … It is a *decomposition", "# The SMO step: find the parabola", "$$r_n = y_n … The parabola has **slope**", "# Go to its maximum, and stay in the box", "$$t = \\frac", "Both new values must lie", "point $i$ allows … Clip $t$ to where"]
# We can jump straight to the best point of a parabola, with no learning rate to tune. Doing so for one pair after another is **sequential minimal optimization**, which John Platt published in 1998. It is a *decomposition method*: the few multipliers that it changes at once are its **working set**.
#
# ## 3. The SMO step
#
# **Step 1: find the parabola.** The move changes $\sum_n \alpha_n$ by $(y_i - y_j)\,t$, and it changes $w$ to $w + t\,(x_i - x_j)$. Put both into $D = \sum_n \alpha_n - \tfrac12\|w\|^2$, and expand the square by $\|w + v\|^2 = \|w\|^2 + 2\, w \cdot v + \|v\|^2$. Then $D$ gains
#
# $$(y_i - y_j)\,t \;-\; t\; w \cdot (x_i - x_j) \;-\; \tfrac12\, t^2\, \|x_i - x_j\|^2.$$
#
# Two abbreviations tidy this up. The first you met in lesson 05: $r_n$ is point $n$'s *implied bias*, the $b$ that would put it exactly on its margin boundary. The second, $q$, is the squared distance between the two points:
#
# $$r_n = y_n - w \cdot x_n = y_n - \sum_m \alpha_m y_m K_{mn}, \qquad q = \|x_i - x_j\|^2 = K_{ii} + K_{jj} - 2K_{ij}.$$
#
# With these, the gain is
#
# $$\text{gain}(t) = (r_i - r_j)\,t - \tfrac12\, q\, t^2.$$
#
# The parabola has **slope** $r_i - r_j$ where we stand, and **curvature** $q$.
#
# **Step 2: go to its maximum.** The derivative $r_i - r_j - q\,t$ is zero at
#
# $$t = \frac{r_i - r_j}{q}.$$
#
# **Step 3: stay in the box.** Both new values must lie between 0 and $C$. Solve that for $t$, and each point allows an interval:
#
# | | label $+1$ | label $-1$ |
# | --- | --- | --- |
# | point $i$ allows | $-\alpha_i \le t \le C - \alpha_i$ | $\alpha_i - C \le t \le \alpha_i$ |
# | point $j$ allows | $\alpha_j - C \le t \le \alpha_j$ | $-\alpha_j \le t \le C - \alpha_j$ |
#
# Clip $t$ to where the two intervals overlap, and only then move both points by that one $t$. Clipping $\alpha_i$ and $\alpha_j$ separately would break the equality constraint.
#
# **A special case.** Real data contain duplicates. If $x_i = x_j$ then $q = 0$, and step 2 divides by zero. The gain is then a straight line, so go to the upper end of the overlap if the slope is positive and to the lower end if it is negative. If the slope is 0 too, stay where you are. Rounding can leave $q$ slightly below zero; treat that as zero.
#
# ### Three steps by hand
#
# Take lesson 05's three points on a line, $x = (1, 3, 4)$ with $y = (-1, +1, +1)$, and $C = 2$. We start from $\alpha = 0$, which is always feasible, and where $w = 0$ and so $r = y$. Follow the first two rows, and work out the third before you unfold it.
#
# | $\alpha$ before | $w$ | $r$ | $(i, j)$ | slope | $q$ | best $t$ | allowed | $\alpha$ after |
# | --- | --- | --- | --- | --- | --- | --- | --- | --- |
# | (0, 0, 0) | 0 | (−1, 1, 1) | (2, 0) | 2 | 9 | 2/9 | 0 to 2 | (2/9, 0, 2/9) |
# | (2/9, 0, 2/9) | 2/3 | (−5/3, −1, −5/3) | (1, 2) | 2/3 | 1 | 2/3 | 0 to 2/9 | (2/9, 2/9, 0) |
# | (2/9, 2/9, 0) | ? | ? | (1, 0) | ? | ? | ? | ? | ? |
#
# In the second row the maximum is out of reach: point 2 has only 2/9 to give, so $t = 2/9$.
#
# <details><summary>Answer</summary>
#
# $w = 4/9$ and $r = (-13/9, -3/9, -7/9)$. The slope is $10/9$ and $q = 4$, so the maximum is at $t = 5/18$, inside the allowed $-2/9$ to $16/9$. That gives $\alpha = (1/2, 1/2, 0)$, the optimum that we had to guess in lesson 05.
#
# </details>
#
# ### Exercise: `smo_step`
#
# Given a feasible `alpha` and two different rows `i` and `j`, return a new array in which that pair is as good as it can be and the other entries are unchanged. The best $t$ may be negative, and the two points may be duplicates. Leave `alpha` itself alone: `alpha.astype(float)` makes a copy that can hold fractions.


# %% exercise="smo_step"
def smo_step(alpha, y, K, C, i, j):
    """The new alpha, (N,): feasible, and optimal over entries i and j with the rest held fixed."""
    ### BEGIN SOLUTION
    r = y - K @ (alpha * y)
    slope, curvature = r[i] - r[j], K[i, i] + K[j, j] - 2 * K[i, j]
    low_i, high_i = (-alpha[i], C - alpha[i]) if y[i] > 0 else (alpha[i] - C, alpha[i])
    low_j, high_j = (alpha[j] - C, alpha[j]) if y[j] > 0 else (-alpha[j], C - alpha[j])
    # No interval reaches beyond ±C, so on a straight line ±C is clipped to the uphill end.
    top = slope / curvature if curvature > 0 else np.sign(slope) * C
    t = np.clip(top, max(low_i, low_j), min(high_i, high_j))
    new = alpha.astype(float)
    new[i] += y[i] * t
    new[j] -= y[j] * t
    return new
    ### END SOLUTION


# %% [markdown]
# **On paper.** One SMO step, in which the box gets in the way.

# %%
practice("smo_by_hand")

# %% [markdown]
# ## 4. Choosing the pair
#
# No step can lower $D$, because $t = 0$ is always allowed. So we could draw pairs at random, and we would get there in the end. Here is how that goes on 200 points, beside the rule that we are about to derive.

# %% slides=["# Choosing the pair"]
explore.figure("choice_of_pair")

# %% [markdown] slides=["Random pairs waste", "# The maximal violating pair", "A positive $t$ raises … **can rise**", "> Take for $i$", "# A solver that stalls", "Write those comparisons"]
# Random pairs waste nearly all their steps. Most points belong at $\alpha = 0$, where they start, and a pair of those seldom has anything to gain. We want the pair with the **steepest slope** $r_i - r_j$ among those that have room to move. A positive $t$ raises $\alpha_i y_i$ and lowers $\alpha_j y_j$, so sort the points by whether their $\alpha_n y_n$ can go that way:
#
# | | label $+1$ | label $-1$ |
# | --- | --- | --- |
# | **can rise** | $\alpha_n < C$ | $\alpha_n > 0$ |
# | **can fall** | $\alpha_n > 0$ | $\alpha_n < C$ |
#
# A point strictly inside the box can do both. (Papers call the two sets $I_\text{up}$ and $I_\text{low}$.) The rule is then:
#
# > Take for $i$ the point with the **largest** $r$ among those that can rise, and for $j$ the point with the **smallest** $r$ among those that can fall.
#
# This is the **maximal violating pair**. What it violates is the KKT conditions. In these words, lesson 05's table of limits on the bias says that $b \ge r_n$ for every point that can rise and $b \le r_n$ for every point that can fall. While $r_i > r_j$, no bias can satisfy both, and these two points disagree the most. Once $r_i \le r_j$, some bias satisfies every limit, and $\alpha$ is optimal.
#
# Try it on the third row of the table. With $\alpha = (2/9, 2/9, 0)$ all three points can rise, and point 1 has the largest $r$. Points 0 and 1 can fall, and point 0 has the smaller $r$. The pair is (1, 0).
#
# ### A solver that stalls
#
# Write those comparisons exactly as they stand, and a solver can loop for ever on a perfectly ordinary problem. Here is an $\alpha$ that should be 0, but for a speck of rounding:

# %% slides=["speck = 0.1"]
speck = 0.1 + 0.2 - 0.3
print(f"{speck:.1e} seems to have room to fall: {speck > 0}")
print(f"but moving its partner by that much does nothing: {1.5 + speck == 1.5}")

# %% [markdown] slides=["The cure is lesson 05's"]
# The rule picks that point for its steep slope, and the step can go no further than the speck. At best the step is wasted. Textbook SMO moves the partner first and computes the other $\alpha$ from how far it went. Then nothing changes at all, so the same pair is picked again, and again. The cure is lesson 05's: **an $\alpha$ within $10^{-9}\,C$ of 0 or of $C$ counts as on that bound.**
#
# ### Exercise: `select_pair`
#
# Return the row numbers `(i, j)` of a maximal violating pair, in either order, applying the $10^{-9}\,C$ rule. `alpha` is feasible and not yet optimal. If several points tie, any of them will do. Beware that `r[mask].argmax()` counts positions in the shortened array, which are not row numbers.


# %% exercise="select_pair"
def select_pair(alpha, y, K, C):
    """The row numbers (i, j) of a maximal violating pair, for a feasible, non-optimal alpha."""
    ### BEGIN SOLUTION
    r = y - K @ (alpha * y)
    above_zero, below_C = alpha > 1e-9 * C, alpha < C - 1e-9 * C
    can_rise = np.where(y > 0, below_C, above_zero)
    can_fall = np.where(y > 0, above_zero, below_C)
    return np.where(can_rise, r, -np.inf).argmax(), np.where(can_fall, r, np.inf).argmin()
    ### END SOLUTION


# %% [markdown]
# **Predict first.** The explorer runs SMO on your `smo_step`, one pair at a time (its slider counts the steps). It shows the pair, its box and line, and the *duality gap*: the current plane's primal objective, $P = \tfrac12\|w\|^2 + C \sum_n \text{hinge}_n$, minus $D$. Watch the right-hand panel at a few values of $C$.

# %% slideshow={"slide_type": "slide"}
practice("watching_smo")

# %% slides=["# Watch SMO, a pair at a time"]
explore.smo(smo_step=smo_step)

# %% [markdown]
# **On paper.** Choose the pair that SMO would work on next.

# %%
practice("violating_pair")

# %% [markdown]
# **Puzzle.** The maximal violating pair is a good guess, but it looks only one step ahead. Choose the pairs yourself, and beat it.

# %%
explore.puzzle("be_the_solver")

# %% [markdown] slides=["# Knowing when to stop", "We would like to stop … **Stop when the gap"]
# ## 5. Knowing when to stop
#
# The last digits of the optimum take many steps and hardly move the boundary. We would like to stop when $D$ is within 0.1% of its maximum, $D^*$, but we do not know $D^*$. The gap gives us a **stopping criterion** all the same. Every plane's $P$ is at least $D^*$, so
#
# $$D^* - D \;\le\; P - D = \text{gap}.$$
#
# **Stop when the gap is at most $0.001\,D$**, and you have a proof that you are within 0.1%.
#
# $D$ is `dual_objective(alpha, y, K)`. The gap needs a bias as well. The imported `bias_from_dual(alpha, y, K, C)` gives a sensible one even before $\alpha$ is optimal, and `duality_gap(alpha, y, K, b, C)` does the rest. A poor bias can only make the gap larger, so it may delay the stop but never causes a false one.
#
# ### Exercise: `train_dual`
#
# Put the pieces together. Start from $\alpha = 0$, and take SMO steps on maximal violating pairs. Return a feasible `alpha` whose dual value is within 0.1% of the optimum; only that result is judged. Test for the stop *before* you select a pair, since an optimal $\alpha$ has no violating pair. Loop at most `MAX_STEPS` times, so that a bug gives you a wrong answer to look at and not a frozen notebook.


# %% exercise="train_dual"
def train_dual(K, y, C):
    """A feasible alpha, (N,), whose dual value is within 0.1% of the optimum."""
    MAX_STEPS = 2_000  # loop with `for _ in range(MAX_STEPS)`, not `while True`
    ### BEGIN SOLUTION
    alpha = np.zeros(len(y))
    for _ in range(MAX_STEPS):
        b = bias_from_dual(alpha, y, K, C)
        if duality_gap(alpha, y, K, b, C) <= 1e-3 * dual_objective(alpha, y, K):
            break
        i, j = select_pair(alpha, y, K, C)
        alpha = smo_step(alpha, y, K, C, i, j)
    return alpha
    ### END SOLUTION


# %% [markdown]
# **Check yourself.** When can you believe a solver?

# %% slideshow={"slide_type": "slide"}
practice("trusting_a_solver")

# %% [markdown]
# ## 6. Your solver reads handwriting
#
# Is it a 3 or an 8? Each image has 8 × 8 pixels, so it is a point with 64 features. We train on every other image, and keep the rest to test on.

# %%
if ready("train_dual"):
    images, labels = datasets.digits((3, 8))
    images = images / 16  # pixels from 0 to 1
    X, y, X_test, y_test = images[::2], labels[::2], images[1::2], labels[1::2]
    K, C = X @ X.T, 0.5

    alpha = np.asarray(train_dual(K, y, C))
    w, b = weights_from_dual(alpha, X, y), bias_from_dual(alpha, y, K, C)
    gap = duality_gap(alpha, y, K, b, C) / dual_objective(alpha, y, K)
    print(f"proved to be within {gap:.3%} of the optimum")
    print(f"{np.sum(alpha > 1e-9 * C)} of {len(y)} training images are support vectors")
    print(
        f"{np.sum(y_test * (X_test @ w + b) > 0)} of {len(y_test)} test images are read correctly"
    )

# %% [markdown] slides=["# Your solver reads handwriting", "Which images does the boundary"]
# Which images does the boundary rest on? Here are the six with the largest multipliers, and the six that lie farthest from the boundary.

# %% slides=["explore.plot"]
if ready("train_dual"):
    hardest, farthest = np.argsort(-alpha)[:6], np.argsort(-y * (X @ w + b))[:6]
    explore.plot(
        "Six awkward digits with the largest α, beside six clear ones with α = 0.",
        {"title": "Largest α", "images": X[hardest].reshape(6, 8, 8)},
        {"title": "Farthest from the boundary: α = 0", "images": X[farthest].reshape(6, 8, 8)},
    )

# %% [markdown] slides=["The SVM has built its idea", "# What a library adds", "You now have the heart", "It updates $r$ … And it looks at the curvature"]
# The SVM has built its idea of "3 or 8" from the doubtful cases, and ignores the neat ones.
#
# You now have the heart of LIBSVM, the solver behind scikit-learn's `SVC`. A library adds ways to save time. It updates $r$ from the two rows of $K$ that a step involves, where we recompute it from all $N$. It computes rows of $K$ only when they are needed, and keeps them in a *kernel cache*. It sets aside multipliers that stay at a bound, which is called *shrinking*. And it looks at the curvature as well as the slope when it chooses $j$.
#
# **On paper.** The dual is a *quadratic program* (QP): a quadratic objective under linear constraints. General libraries solve those too, if more slowly than SMO. Write the dual in the form that they take.

# %%
practice("qp_matrices")

# %% [markdown]
# ## Written question
#
# A friend's solver takes projected gradient steps on all of $\alpha$, ignores the equality, and finds a bias afterwards. It reaches a *higher* $D$ than your SMO does on the same data, and your friend concludes that it is the better solver. Explain how its $D$ can be higher, why that value proves nothing about the SVM with a bias, and what two things you would check before believing any solver's $\alpha$.

# %% [markdown] question="higher_dual_better_solver" points=2
# === BEGIN SOLUTION ===
# **Model answer.** Without the equality the solver searches the whole box, which contains every feasible $\alpha$ and more, so its maximum is at least as high. It has solved the dual of the SVM whose plane passes through the origin. $D(\alpha)$ is a lower bound on our primal only when $\sum \alpha_n y_n = 0$, so this value may even exceed the primal optimum, and its $w$ is in general the wrong one, whatever bias is added. I would check that $\alpha$ is feasible (the box and the equality), and then that the duality gap is small compared with $D$.
#
# **Rubric.**
#
# - 1 point: Dropping the equality enlarges the set searched, and the result belongs to the problem without a bias (or is no lower bound for ours).
# - 1 point: Both feasibility *and* the gap must be checked.
# === END SOLUTION ===

# %% [markdown] slides=["# Recap", "The dual is smooth. … That is a proof, where"]
# ## Recap
#
# - The dual is smooth. Without a bias, step along the gradient and clip to the box.
# - The bias brings the equality constraint $\sum_n \alpha_n y_n = 0$, so the smallest move changes two points.
# - Along that move $D$ is a parabola. SMO jumps to its maximum, $t = (r_i - r_j)/q$, clipped to the box.
# - Work on the pair that disagrees most about the bias, and allow for rounding at the bounds.
# - Stop when the gap is small. That is a proof, where a flat curve is only a hope.
#
# Your solver never saw `X`, only `K`. In the next lesson we hand it a different `K`, and the same code draws curves.
#
# **Further reading**
#
# - Textbooks: Bishop, the end of section 7.1.1, on ways to solve the quadratic program.
# - Ng and Ma, [CS229 lecture notes](https://cs229.stanford.edu/main_notes.pdf), Stanford, the section on SMO. Starts from ascent along one coordinate at a time, shows why the dual needs two, and clips the step to the box.
# - Platt, *Sequential Minimal Optimization: A Fast Algorithm for Training Support Vector Machines*, Microsoft Research (1998). The original, and why a solver that needs little memory and no library mattered.
# - Fan, Chen and Lin, *Working Set Selection Using Second Order Information for Training Support Vector Machines*, Journal of Machine Learning Research (2005). Chooses the pair by curvature as well as slope, and proves how fast that converges.

# %% [markdown]
# ## Transfer problem: the smallest ball
#
# *Optional, and not graded.* To detect unusual points when you have examples of only one class, enclose the examples in the smallest possible ball, and flag whatever falls outside. Its centre $c$ and radius $R$ solve
#
# $$\text{minimize } R^2 \quad \text{subject to } \|x_n - c\|^2 \le R^2 \text{ for every } n.$$
#
# Derive the dual. It has one equality constraint, so you can solve it two multipliers at a time. Return the centre, so exactly that the farthest point is within 0.1% of the smallest radius. Which points are the support vectors here?


# %%
def smallest_ball(X):
    """The centre, of shape (d,), of the smallest ball that holds every row of X."""
    raise NotImplementedError()


check("smallest_ball", points=0)

# %% [markdown]
# <details><summary>A solution, for after you have tried</summary>
#
# The Lagrangian is $R^2 + \sum_n \alpha_n (\|x_n - c\|^2 - R^2)$. Stationarity in $R^2$ gives $\sum_n \alpha_n = 1$, and in $c$ it gives $c = \sum_n \alpha_n x_n$. So $D = \sum_n \alpha_n \|x_n - c\|^2$, a weighted mean of squared distances, while $P$ is the largest of them. Moving $t$ from $\alpha_j$ to $\alpha_i$ gains $t\,(\|x_i - c\|^2 - \|x_j - c\|^2) - t^2\|x_i - x_j\|^2$. By complementary slackness, only points on the surface keep $\alpha_n > 0$. With slacks and a kernel, this method is *support vector data description*.
#
# ```python
# def smallest_ball(X):
#     alpha = np.full(len(X), 1 / len(X))
#     while True:
#         squared = ((X - alpha @ X) ** 2).sum(axis=1)
#         if squared.max() <= 1.001 * (alpha @ squared):  # the duality gap
#             return alpha @ X
#         i, j = squared.argmax(), np.where(alpha > 0, squared, np.inf).argmin()
#         t = min((squared[i] - squared[j]) / (2 * ((X[i] - X[j]) ** 2).sum()), alpha[j])
#         alpha[i] += t
#         alpha[j] -= t
# ```
#
# </details>
