function [x, costs, count] = fmincg(f, x, options, varargin)
  % Minimise f, starting from x. f returns a cost and its gradient:
  %
  %   theta = fmincg(@(t) myCost(t, X, y), zeros(n, 1), optimset('MaxIter', 50));
  %
  % It is called like the course's function of this name, but the method is BFGS, which takes
  % far fewer steps on small problems. costs holds the cost after each of the count steps.
  limit = 100;
  if nargin > 2 && isfield(options, 'MaxIter') && ~isempty(options.MaxIter)
    limit = options.MaxIter;
  end

  [cost, slope] = feval(f, x, varargin{:});
  inverse = eye(numel(x));  % an estimate of the inverse of f's second derivative
  costs = [];
  count = 0;
  while count < limit && norm(slope) > 1e-6
    % Shorten the step until the cost falls by a fair share of what the slope promises.
    step = -inverse * slope(:);
    for attempt = 1:40
      next = x;
      next(:) += step;
      [next_cost, next_slope] = feval(f, next, varargin{:});
      fell = next_cost < cost + 1e-4 * (slope(:)' * step);
      if fell
        break;
      end
      step /= 3;
    end
    if ~fell
      return;
    end

    change = next_slope(:) - slope(:);
    curvature = change' * step;
    if curvature > 0
      guess = inverse * change;
      update = ((1 + change' * guess / curvature) / 2 * step - guess) * step' / curvature;
      inverse += update + update';
    end
    x = next;
    cost = next_cost;
    slope = next_slope;
    count += 1;
    costs(count, 1) = cost;
  end
end
