"""Random MATLAB programs that read `data.txt`, a table of three columns and at least five rows.

Each expression is made for a kind of value, so that most programs run to their end. In a template,
<K> stands for any expression of the kind K, and <=K> for a variable of that kind.
"""

import random
import re

import numpy as np

EXPRESSIONS = {
    # A number
    "S": """2 | 0.5 | -1.5 | 3 | n | pi | <S> + <S> | <S> - <S> | <S> * <S> | <S> / <S> | -<S>
        | <S>^2 | <S>^0.5 | 2^-<I> | abs(<S>) | sqrt(<S>) | log(<S>) | round(<S>) | fix(<S>)
        | floor(<S>) | ceil(<S>) | mod(<S>, 3) | rem(<S>, 2) | mod(<S>, <I> - 1) | sign(<S>)
        | max(<S>, <S>) | min(<S>, 1) | sum(<C>) | mean(<C>) | std(<C>) | var(<R>) | max(<C>)
        | min(<R>) | median(<C>) | norm(<C>) | prod(<V>) | sum(<B>) | nnz(<B>) | mean(<B>)
        | <=C>(<I>) | <=C>(end) | <=C>(end - 1) | <=M>(<I>, <I>) | <=M>(7) | <=M>(end) | <=V>(<I>)
        | <R> * <C> | <C>' * <C> | dot(<C>, <C>) | numel(<L>) | length(<L>) | length(<M>)
        | size(<M>, 1) | sum(<L>) | mean(<L>) | sum(sum(<M>)) | max(max(<M>)) | trace(<Q>)
        | sum(<=M>(:)) | <P> + <P> | <I> | length(<T>) | f(<S>) | s.a | c{1} | half(<S>)
        | polyval(<V>, <S>) | prctile(<C>, 30) | nanmean(<C>) | sum(1:<I>) | trapz(<C>)
        | round(abs(<S>) + 0.5)""",
    # A finite number and a finite column. An f-string spells NaN its own way, and fits refuse Inf.
    "F": "min(abs(<S>), 9)",
    "Y": "min(abs(<C>), 9)",
    # A position from 1 to 3
    "I": "1 | 2 | 3 | 4 - <I> | mod(n, 3) + 1 | min(<I>, 2) | 1 + <P> | size(<M>, 2)",
    # True or false
    "P": """<S> > <S> | <S> <= 2 | <I> == <I> | <I> ~= 2 | ~<P> | <P> && <P> | <P> || <P> | true
        | any(<B>) | all(<B>) | isempty(<L>) | isnan(<S>) | strcmp(<T>, <T>) | <P> & <P>""",
    # A column with a number for each row of the data
    "C": """<=M>(:, <I>) | <=M>(:, end) | <C> + <C> | <C> - <S> | <S> * <C> | <C> .* <C>
        | <C> ./ <C> | <C> / 2 | <C>.^2 | <C>.^0.5 | 1 ./ <C> | -<C> | <R>' | (1:n)' | ones(n, 1)
        | abs(<C>) | sqrt(<C>) | log(<C>) | sin(<C>) | round(<C>) | mod(<C>, 2) | cumsum(<C>)
        | sort(<C>) | sort(<C>, 'descend') | flipud(<C>) | <=C>(end:-1:1) | <=R>(:) | <M> * <V>'
        | sum(<M>, 2) | mean(<M>, 2) | max(<M>, [], 2) | max(<C>, <C>) | min(<C>, 2) | <B> + <B>
        | <B> .* <C> | double(<B>) | -<B> | [0; diff(<C>)] | [<=C>(2:end); <S>] | f(<C>)
        | half(<C>) | s.v | c{3} | polyval(<V>, <C>) | arrayfun(@(t) t + <=S>, <C>)""",
    # The same as a row
    "R": """<C>' | 1:n | n:-1:1 | linspace(0, 1, n) | zeros(1, n) | <R> + <R> | <R> .* <R>
        | <S> - <R> | cumsum(<R>) | fliplr(<R>) | sort(<R>) | <V> * <M>' | sum(<M>')""",
    # A column of logicals
    "B": """<C> > <S> | <C> <= 2 | <C> == <C> | <C> ~= 1 | ~<B> | <B> & <B> | isnan(<C>)
        | or(<B>, <B>) | any(<M> > 4, 2) | all(<M> > 1, 2) | true(n, 1)""",
    # A column of any length, perhaps of one number or none
    "L": """<=C>(<B>) | find(<B>) | <=C>(2:end) | <=C>(1:2:end) | <=C>(<I>:3) | diff(<C>)
        | unique(<C>) | <=M>(<B>, <I>) | <=M>(:) | <=M>(<M> > 3) | [<L>; <L>] | <L> * 2
        | abs(<L>) | sort(<L>) | cumsum(<L>) | nonzeros(<M>) | <=C>(find(<B>)) | <=C>([3 1])""",
    # A matrix of the data's size
    "M": """[<C>, <C>, <C>] | [ones(n, 1), <=M>(:, 1:2)] | <M> + <M> | <M> .* <M> | <M> - <V>
        | <M> .* <C> | <C> + <V> | <C> * <V> | <M> * <Q> | <M> / 2 | <M>.^2 | abs(<M>) | sort(<M>)
        | cumsum(<M>) | cumsum(<M>, 2) | repmat(<V>, n, 1) | <=M>(:, [3 1 2]) | flipud(<M>)
        | reshape(<M>', n, 3) | [<R>; <R>; <R>]' | zeros(n, 3) | round(<M>) | zscore(<M>)""",
    # A row of three
    "V": """[1 2 3] | [0.5 -1 2] | [<S>, <S>, <S>] | <=M>(<I>, :) | <=M>(end, :) | mean(<M>)
        | sum(<M>) | std(<M>) | max(<M>) | min(<M>) | median(<M>) | <V> + <V> | <V> * <Q>
        | <V>.^2 | diag(<Q>)' | <=C>(1:3)' | 0:0.5:1 | [size(<M>), 1] | sum(<M> > 2)""",
    # A 3 × 3 matrix
    "Q": """eye(3) | [2 1 0; 1 3 1; 0 1 4] | <M>' * <M> | <Q>' | <Q> * <Q> | <Q>^2 | <Q> .* <Q>
        | <V>' * <V> | diag(<V>) | <=M>(1:3, :) | cov(<M>) | [<V>; <V>; <V>] | <Q> + <S>""",
    # Text
    "T": """'abc' | 'it''s {50%}' | '温度' | num2str(<I>) | num2str(<S>) | [<T>, <T>] | upper(<T>)
        | sprintf('%d', <I>) | sprintf('%.2f', <F>) | sprintf('%g ', <V>) | c{2} | <=T>(1)""",
}

# @K is a variable of the kind K that is set. It may be new, except inside a block.
STATEMENTS = """@S = <S>; | @S = <S>; | @C = <C>; | @C = <C>; | @R = <R>; | @M = <M>; | @V = <V>;
    | @B = <B>; | @L = <L>; | @L = <L>; | @Q = <Q>; | @T = <T>; | @P = <P>; | @I = <I>;
    | @C = <=C>; | @M = <=M>; | @S = <S> | @V = <V> | @L = <L> | @T = <T> | @P = <P>
    | <=C>(<I>) = <S>; | <=C>(<B>) = <S>; | <=C>(end) = 0.25; | <=R>(2:3) = <S>;
    | <=M>(:, <I>) = <C>; | <=M>(<I>, :) = <V>; | <=M>(<B>, 2) = 0; | <=M>(<M> > 5) = 5;
    | <=M>(8) = <S>; | <=V>(<I>) = <S>; | <=Q>(<I>, <I>) = <S>; | <=B>(<I>) = false;
    | L0 = [L0; <S>]; | L0(end + 1, 1) = <S>; | L0(L0 > <S>) = []; | s.a = <S>; | s.v = <C>;
    | s.v(<I>) = <S>; | c{1} = <S>; | c{3} = <C>; | [@S, where] = max(<C>);
    | [@C, order] = sort(<C>); | [rows, columns] = size(<M>); | [@V, places] = min(<M>);
    | [ii, jj] = find(<M> > 4); | p = polyfit((1:n)', <Y>, 1); | b = [ones(n, 1), (1:n)'] \\ <Y>;
    | [b, bint] = regress(<Y>, [ones(n, 1), (1:n)']); | f = @(t) t * <=S> + 1;
    | D = <=M>; D(<B>, :) = []; d = mean(D); | u = s; u.v(1) = 9; | e = c; e{3}(2) = 7;
    | q = <=C>; q(n + 2) = 1; | z = <B>; z(1) = 2; | z = 1:3; z(2) = <S>; | z = (1:n).^20;
    | [@C, order] = sort(<C>, 'descend'); | [@C, places] = max(<M>, [], 2);
    | clear h; h(1) = <S>; for k = 1:n, h(k + 1) = h(k) + <S>; end
    | clear H; for i = 1:n, for j = 1:<I>, H(i, j) = <S>; end, end; d = sum(H);
    | clear G; G(1, :) = <V>; d = mean(G); G(2, :) = <V>; G(3:5, :) = <Q>;
    | clear h; for k = 1:n, if <P>, h(k) = 1; else, h(k) = <S>; end, end
    | D = []; for k = 1:n, if <P>, D(end + 1, :) = <V>; end, end; d = sum(D);
    | D = <=M>; D(end + 1, :) = <V>; D(:, end + 1) = [<C>; 1]; d = mean(D);
    | clear W; W(1, 2) = <S>; W(<I>, 1) = <S>; d = sum(W); | W = diag(<V>, <I> - 2);
    | g = []; for k = 1:n, g(k) = <S>; end | fprintf('%d ', find(<B>));
    | @C = first_zeroed(<=C>); | disp(<S>) | disp(<T>) | disp(<V>) | <S>
    | fprintf('%d\\n', <S>); | fprintf('%d of %d\\n', <I>, n); | fprintf('%8.3f %s\\n', <F>, <T>);
    | fprintf('%g\\n', <L>); | fprintf('%.1f %.1f %.1f\\n', <M>'); | disp(['x = ', num2str(<S>)])"""

BLOCKS = """if <P>\n<>\nend | if <P>\n<>\nelse\n<>\nend | if <B>\n<>\nend
    | if <S> > 2\n<>\nelseif <P>\n<>\nelse\n<>\nend | for k = 1:3\nI0 = k;\n<>\nend
    | for k = 1:n\nS0 = S0 + <=C>(k);\n<=C>(k) = k / 2;\n<>\nend
    | for t = <V>\nS0 = t;\n<>\nend | for k = n:-2:1\nif <P>\ncontinue\nend\n<>\nend
    | for j = 1:numel(L0)\nS0 = L0(j);\nif <P>\nbreak\nend\nend\nj = 0;
    | w = 0;\nwhile w < 3 && <P>\nw = w + 1;\n<>\nend
    | switch <I>\ncase 1\n<>\ncase {2, 4}\n<>\notherwise\n<>\nend"""

OPENING = """M0 = load('data.txt');
n = size(M0, 1);
C0 = M0(:, 1); R0 = M0(:, 2)'; V0 = M0(1, :); Q0 = M0(1:3, :);
S0 = M0(2, 2); I0 = 2; P0 = S0 > 3; B0 = C0 > 3; L0 = C0(2:end); T0 = 'text';
f = @(t) 2 * t + 1;
s.a = 1; s.v = C0;
c = {1, 'one', C0};
"""
FUNCTIONS = """
function y = half(x)
y = x / 2;
end
function x = first_zeroed(x)
x(1) = 0;
end
"""


def choices(text):
    return re.split(r"\s+\| ", text)


class ProgramMaker:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.variables = {kind: [f"{kind}0"] for kind in EXPRESSIONS}

    def statement(self, is_in_block=False):
        if not is_in_block and self.random.random() < 0.15:
            block = self.filled(self.random.choice(choices(BLOCKS)), depth=1)
            return re.sub("<>", lambda _: self.statement(is_in_block=True), block)
        text = self.filled(self.random.choice(choices(STATEMENTS)), depth=2)
        return re.sub(r"@([A-Z])", lambda match: self.target(match[1], is_in_block), text)

    def target(self, kind, is_in_block):
        names = self.variables[kind]
        if is_in_block or self.random.random() < 0.2:
            return self.random.choice(names)
        names.append(f"{kind}{len(names)}")
        return names[-1]

    def filled(self, template, depth):
        def expression(match):
            is_variable, kind = match.groups()
            if kind in "FY":
                return self.filled(EXPRESSIONS[kind], depth)
            if is_variable or depth == 0 or self.random.random() < 0.15:
                return self.random.choice(self.variables[kind])
            chosen = self.random.choice(choices(EXPRESSIONS[kind]))
            text = self.filled(chosen, depth - 1)
            return text if re.fullmatch(r"[\w.]+|[\w]+\([^()]*\)", text) else f"({text})"

        return re.sub(r"<(=?)([A-Z])>", expression, template)


def random_statements(seed, count):
    maker = ProgramMaker(seed)
    return [maker.statement() for _ in range(count)]


def program_of(statements):
    return OPENING + "\n".join(statements) + FUNCTIONS


def tables(seed):
    """The data for which a program is translated, and then data that it has not seen."""
    generator = np.random.default_rng(seed)
    with_gaps = generator.uniform(1, 6, (7, 3)).round(2)
    with_gaps[generator.integers(7, size=2), generator.integers(3, size=2)] = np.nan
    return {
        "first": generator.uniform(1, 6, (6, 3)).round(2),
        "more rows": generator.uniform(1, 6, (11, 3)).round(2),
        "other values": generator.integers(0, 9, (5, 3)) / 2,
        "negative": generator.uniform(-6, 4, (6, 3)).round(2),
        "NaN": with_gaps,
    }
