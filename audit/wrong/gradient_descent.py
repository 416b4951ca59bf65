"""Model-written wrong answers for gradient_descent, each with one fault."""

import numpy as np


def batch_slope(X, y, w):
    return X.T @ (X @ w - y) / len(y)


def updated_inverse(H, s, y):
    V = np.eye(len(s)) - np.outer(s, y) / (s @ y)
    return V @ H @ V.T + np.outer(s, s) / (s @ y)


def backtracked_length(f, x, g, p):
    t = 1.0
    while t > 1e-12 and f(x + t * p) > f(x) + 1e-4 * t * (g @ p):
        t /= 2
    return t


def quasi_newton_run(
    f,
    grad,
    x,
    steps=900,
    done=lambda g: np.abs(g).max() <= 1e-4,
    update=updated_inverse,
    length=backtracked_length,
):
    x = np.array(x, dtype=float)
    H, g = np.eye(len(x)), grad(x)
    for _ in range(steps):
        if done(g):
            break
        s = -length(f, x, g, -H @ g) * (H @ g)
        x, old = x + s, g
        g = grad(x)
        H = update(H, s, g - old) if s @ (g - old) > 0 else np.eye(len(x))
    return x


# %% mse_gradient (common): keeps the factor 2
def mse_gradient(X, y, w):
    return 2 * X.T @ (X @ w - y) / len(y)


# %% mse_gradient (common): does not divide by n
def mse_gradient(X, y, w):
    return X.T @ (X @ w - y)


# %% mse_gradient (rare): has the opposite sign
def mse_gradient(X, y, w):
    return X.T @ (y - X @ w) / len(y)


# %% mse_gradient (rare): divides by the number of features
def mse_gradient(X, y, w):
    return X.T @ (X @ w - y) / len(w)


# %% mse_gradient (rare): stores the gradient in the dtype of w
def mse_gradient(X, y, w):
    g = np.zeros_like(w)
    for j in range(len(w)):
        g[j] = np.mean((X @ w - y) * X[:, j])
    return g


# %% mse_gradient (rare): squeezes the result to 0-d for d = 1
def mse_gradient(X, y, w):
    return np.squeeze(X.T @ (X @ w[:, None] - y[:, None])) / len(y)


# %% gradient_descent (common): the path holds one array, updated in place
def gradient_descent(grad, x0, lr, steps):
    x = x0.astype(float)
    path = [x]
    for _ in range(steps):
        x -= lr * grad(x)
        path.append(x)
    return np.array(path)


# %% gradient_descent (common): leaves x0 out of the path
def gradient_descent(grad, x0, lr, steps):
    x, path = x0, []
    for _ in range(steps):
        x = x - lr * grad(x)
        path.append(x)
    return np.array(path)


# %% gradient_descent (rare): the path takes the dtype of x0
def gradient_descent(grad, x0, lr, steps):
    path = np.tile(x0, (steps + 1, 1))
    for t in range(steps):
        path[t + 1] = path[t] - lr * grad(path[t])
    return path


# %% gradient_descent (rare): cuts the path short on convergence
def gradient_descent(grad, x0, lr, steps):
    path = [x0]
    while len(path) <= steps and np.linalg.norm(grad(path[-1])) > 1e-6:
        path.append(path[-1] - lr * grad(path[-1]))
    return np.array(path)


# %% gradient_descent (rare): moves x0 itself
def gradient_descent(grad, x0, lr, steps):
    x = np.asarray(x0, dtype=float)
    path = [x.copy()]
    for _ in range(steps):
        x -= lr * grad(x)
        path.append(x.copy())
    return np.array(path)


# %% gradient_descent (rare): the path is 1-D for zero steps
def gradient_descent(grad, x0, lr, steps):
    x = path = x0.astype(float)
    for _ in range(steps):
        x = x - lr * grad(x)
        path = np.vstack([path, x])
    return path


# %% max_learning_rate (common): does not divide by n
def max_learning_rate(X):
    return 2 / np.linalg.eigvalsh(X.T @ X).max()


# %% max_learning_rate (common): takes the first eigenvalue, which is the smallest
def max_learning_rate(X):
    return 2 / np.linalg.eigvalsh(X.T @ X / len(X))[0]


# %% max_learning_rate (rare): trusts eig to put the largest first
def max_learning_rate(X):
    return 2 / np.linalg.eig(X.T @ X / len(X))[0][0].real


# %% max_learning_rate (rare): centres X
def max_learning_rate(X):
    X = X - X.mean(axis=0)
    return 2 / np.linalg.eigvalsh(X.T @ X / len(X)).max()


# %% max_learning_rate (rare): uses the Frobenius norm for the spectral one
def max_learning_rate(X):
    return 2 / np.linalg.norm(X.T @ X / len(X))


# %% max_learning_rate (rare): stops power iteration after 20 rounds
def max_learning_rate(X):
    H, v = X.T @ X / len(X), np.random.default_rng(0).normal(size=X.shape[1])
    for _ in range(20):
        v = H @ v / np.linalg.norm(H @ v)
    return 2 / (v @ H @ v)


# %% sgd (common): drops the short last batch
def sgd(X, y, w0, lr, batch_size, epochs):
    w = w0.astype(float)
    for _ in range(epochs):
        for i in range(0, len(y) - batch_size + 1, batch_size):
            w -= lr * batch_slope(X[i : i + batch_size], y[i : i + batch_size], w)
    return w


# %% sgd (common): averages the short batch over batch_size
def sgd(X, y, w0, lr, batch_size, epochs):
    w = w0.astype(float)
    for _ in range(epochs):
        for i in range(0, len(y), batch_size):
            A, b = X[i : i + batch_size], y[i : i + batch_size]
            w -= lr * A.T @ (A @ w - b) / batch_size
    return w


# %% sgd (rare): evens out the batch sizes
def sgd(X, y, w0, lr, batch_size, epochs):
    w = w0.astype(float)
    for rows in np.array_split(np.arange(len(y)), -(-len(y) // batch_size)) * epochs:
        w -= lr * batch_slope(X[rows], y[rows], w)
    return w


# %% sgd (rare): updates w0 in place
def sgd(X, y, w0, lr, batch_size, epochs):
    w = np.asarray(w0, dtype=float)
    for _ in range(epochs):
        for i in range(0, len(y), batch_size):
            w -= lr * batch_slope(X[i : i + batch_size], y[i : i + batch_size], w)
    return w


# %% sgd (rare): adds an empty batch when batch_size divides n
def sgd(X, y, w0, lr, batch_size, epochs):
    w = w0.astype(float)
    for _ in range(epochs):
        for i in range(len(y) // batch_size + 1):
            rows = slice(i * batch_size, (i + 1) * batch_size)
            w -= lr * batch_slope(X[rows], y[rows], w)
    return w


# %% sgd (rare): never rewinds, so later epochs do nothing
def sgd(X, y, w0, lr, batch_size, epochs):
    w, i = w0.astype(float), 0
    for _ in range(epochs):
        while i < len(y):
            w -= lr * batch_slope(X[i : i + batch_size], y[i : i + batch_size], w)
            i += batch_size
    return w


# %% newton_root (common): takes one step too few
def newton_root(f, df, x0, steps):
    for _ in range(1, steps):
        x0 = x0 - f(x0) / df(x0)
    return x0


# %% newton_root (common): keeps the slope at x0
def newton_root(f, df, x0, steps):
    x = x0
    for _ in range(steps):
        x = x - f(x) / df(x0)
    return x


# %% newton_root (rare): has no result for zero steps
def newton_root(f, df, x0, steps):
    for _ in range(steps):
        x1 = x0 - f(x0) / df(x0)
        x0 = x1
    return x1


# %% newton_root (rare): stops once f is small
def newton_root(f, df, x0, steps):
    for _ in range(steps):
        if abs(f(x0)) < 1e-6:
            break
        x0 = x0 - f(x0) / df(x0)
    return x0


# %% newton_root (rare): its guard against zero loses a negative slope
def newton_root(f, df, x0, steps):
    for _ in range(steps):
        if df(x0) < 1e-12:
            break
        x0 = x0 - f(x0) / df(x0)
    return x0


# %% newton (common): multiplies by the Hessian, not its inverse
def newton(grad, hess, x0, steps):
    for _ in range(steps):
        x0 = x0 - hess(x0) @ grad(x0)
    return x0


# %% newton (common): updates a copy in place, failing on an integer start
def newton(grad, hess, x0, steps):
    x = x0.copy()
    for _ in range(steps):
        x -= np.linalg.solve(hess(x), grad(x))
    return x


# %% newton (rare): inverts the Hessian once, at x0
def newton(grad, hess, x0, steps):
    inverse = np.linalg.inv(hess(x0))
    for _ in range(steps):
        x0 = x0 - inverse @ grad(x0)
    return x0


# %% newton (rare): uses only the Hessian's diagonal
def newton(grad, hess, x0, steps):
    for _ in range(steps):
        x0 = x0 - grad(x0) / np.diag(hess(x0))
    return x0


# %% newton (rare): assumes a positive definite Hessian
def newton(grad, hess, x0, steps):
    for _ in range(steps):
        L = np.linalg.cholesky(hess(x0))
        x0 = x0 - np.linalg.solve(L.T, np.linalg.solve(L, grad(x0)))
    return x0


# %% newton (rare): moves x0 itself
def newton(grad, hess, x0, steps):
    x = np.asarray(x0, dtype=float)
    for _ in range(steps):
        x -= np.linalg.solve(hess(x), grad(x))
    return x


# %% gauss_newton (common): adds the step
def gauss_newton(residuals, jacobian, x0, steps):
    for _ in range(steps):
        x0 = x0 + np.linalg.pinv(jacobian(x0)) @ residuals(x0)
    return x0


# %% gauss_newton (common): solves with J as if it were square
def gauss_newton(residuals, jacobian, x0, steps):
    for _ in range(steps):
        x0 = x0 - np.linalg.solve(jacobian(x0), residuals(x0))
    return x0


# %% gauss_newton (rare): keeps the Jacobian at x0
def gauss_newton(residuals, jacobian, x0, steps):
    inverse = np.linalg.pinv(jacobian(x0))
    for _ in range(steps):
        x0 = x0 - inverse @ residuals(x0)
    return x0


# %% gauss_newton (rare): damps the normal equations
def gauss_newton(residuals, jacobian, x0, steps):
    for _ in range(steps):
        J = jacobian(x0)
        x0 = x0 - np.linalg.solve(J.T @ J + 1e-4 * np.eye(len(x0)), J.T @ residuals(x0))
    return x0


# %% gauss_newton (rare): refuses a step that raises the error
def gauss_newton(residuals, jacobian, x0, steps):
    for _ in range(steps):
        x1 = x0 - np.linalg.pinv(jacobian(x0)) @ residuals(x0)
        if np.linalg.norm(residuals(x1)) > np.linalg.norm(residuals(x0)):
            break
        x0 = x1
    return x0


# %% gauss_newton (rare): truncates the steps from an integer start
def gauss_newton(residuals, jacobian, x0, steps):
    x = x0.copy()
    for _ in range(steps):
        x[:] = x - np.linalg.pinv(jacobian(x)) @ residuals(x)
    return x


# %% bfgs_update (common): s @ y.T is an inner product, not an outer one
def bfgs_update(H, s, y):
    rho, eye = 1 / (s @ y), np.eye(len(s))
    return (eye - rho * s @ y.T) @ H @ (eye - rho * y @ s.T) + rho * s @ s.T


# %% bfgs_update (common): does not transpose the right factor
def bfgs_update(H, s, y):
    V = np.eye(len(s)) - np.outer(s, y) / (s @ y)
    return V @ H @ V + np.outer(s, s) / (s @ y)


# %% bfgs_update (rare): applies the DFP update
def bfgs_update(H, s, y):
    return H - np.outer(H @ y, H @ y) / (y @ H @ y) + np.outer(s, s) / (s @ y)


# %% bfgs_update (rare): multiplies the matrices element by element
def bfgs_update(H, s, y):
    V = np.eye(len(s)) - np.outer(s, y) / (s @ y)
    return V * H * V.T + np.outer(s, s) / (s @ y)


# %% bfgs_update (rare): updates H in place
def bfgs_update(H, s, y):
    H, rho, u = np.asarray(H, dtype=float), 1 / (s @ y), H @ y
    H += rho * ((1 + rho * y @ u) * np.outer(s, s) - np.outer(u, s) - np.outer(s, u))
    return H


# %% bfgs_update (rare): skips the update for a short step
def bfgs_update(H, s, y):
    return H.copy() if s @ y < 1e-4 else updated_inverse(H, s, y)


# %% bfgs (common): never updates H, leaving plain descent
def bfgs(f, grad, x0):
    return quasi_newton_run(f, grad, x0, update=lambda H, s, y: H)


# %% bfgs (common): takes fixed short steps instead of searching
def bfgs(f, grad, x0):
    return quasi_newton_run(f, grad, x0, length=lambda *_: 0.01)


# %% bfgs (rare): compares the squared gradient norm with the tolerance
def bfgs(f, grad, x0):
    return quasi_newton_run(f, grad, x0, done=lambda g: g @ g <= 1e-4)


# %% bfgs (rare): the stopping test lacks the absolute value
def bfgs(f, grad, x0):
    return quasi_newton_run(f, grad, x0, done=lambda g: g.max() <= 1e-4)


# %% bfgs (rare): gives up after 25 steps
def bfgs(f, grad, x0):
    return quasi_newton_run(f, grad, x0, steps=25)


# %% bfgs (rare): never stops early, and so calls grad 1,001 times
def bfgs(f, grad, x0):
    def update(H, s, y):
        return updated_inverse(H, s, y) if s @ y > 1e-20 else H

    return quasi_newton_run(f, grad, x0, steps=1000, done=lambda g: False, update=update)
